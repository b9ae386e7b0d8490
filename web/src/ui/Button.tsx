import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link } from "react-router";

interface Look {
  icon?: LucideIcon;
  tone?: "primary" | "danger";
}

export function Button({ icon: Icon, tone, children, ...rest }: Look & ComponentProps<"button">) {
  return (
    <button type="button" className={clsx("button", tone)} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  icon: Icon,
  tone,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>) {
  return (
    <Link className={clsx("button", tone)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}

type IconButtonProps = { icon: LucideIcon; label: string } & ComponentProps<"button">;

export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      className={clsx("button icon", className)}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon />
    </button>
  );
}
