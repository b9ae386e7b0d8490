import { useMutation } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useId, useRef, useState } from "react";
import { Button, IconButton } from "./Button";
import { Problem } from "./feedback";
import "./Dialog.css";

interface DialogProps {
  title: string;
  /** The name of its main button. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog closes if this succeeds, and otherwise shows why it did not. */
  onSubmit: () => Promise<unknown>;
  children: ReactNode;
}

export function Dialog({ title, action, danger, disabled, onSubmit, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = use(CloseContext);
  const heading = useId();
  const submit = useMutation({ mutationFn: onSubmit, onSuccess: () => dialog.current?.close() });
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={close}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate();
        }}
      >
        <h2 id={heading}>{title}</h2>
        {children}
        <Problem error={submit.error} />
        <div className="row push">
          <Button onClick={() => dialog.current?.close()}>Close</Button>
          <Button
            type="submit"
            tone={danger ? "danger" : "primary"}
            disabled={submit.isPending || disabled}
          >
            {submit.isPending ? "Working…" : action}
          </Button>
        </div>
      </form>
    </dialog>
  );
}

const CloseContext = createContext<(() => void) | undefined>(undefined);

interface DialogButtonProps {
  icon: LucideIcon;
  label: string;
  look?: "primary" | "icon";
  children: ReactNode;
}

/** Holds a Dialog, which starts afresh each time that the button opens it. */
export function DialogButton({ icon, label, look, children }: DialogButtonProps) {
  const [isOpen, setOpen] = useState(false);
  const button = { icon, onClick: () => setOpen(true) };
  return (
    <>
      {look === "icon" ? (
        <IconButton {...button} label={label} />
      ) : (
        <Button {...button} tone={look}>
          {label}
        </Button>
      )}
      {isOpen && <CloseContext value={() => setOpen(false)}>{children}</CloseContext>}
    </>
  );
}
