import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { useDebouncedCallback } from "use-debounce";

type Controlled<Tag extends "input" | "select", T> = Omit<
  ComponentProps<Tag>,
  "value" | "onChange"
> & {
  value: T | undefined;
  onChange: (value: T) => void;
};

/** While it has the focus it shows what was typed, whatever its owner has made of that. */
export function TextInput({ value = "", onChange, onBlur, ...rest }: Controlled<"input", string>) {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value);
      }}
      onBlur={(event) => {
        setTyped(undefined);
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}

export function SearchInput({
  label,
  onChange,
  ...rest
}: { label: string } & Controlled<"input", string>) {
  const search = useDebouncedCallback(onChange, 200);
  return (
    <TextInput type="search" aria-label={label} placeholder={label} onChange={search} {...rest} />
  );
}

interface Options {
  options: readonly string[];
  /** The name of the empty choice, if there is one. */
  none?: string;
  describe?: (option: string) => string;
}

export function Select({
  value = "",
  onChange,
  options,
  none,
  describe = String,
  ...rest
}: Options & Controlled<"select", string>) {
  // A link or a pasted file may hold a value that is not on offer. It is shown, not hidden.
  const shown = value === "" || options.includes(value) ? options : [...options, value];
  return (
    <select value={value} onChange={({ target }) => onChange(target.value)} {...rest}>
      {none !== undefined && <option value="">{none}</option>}
      {shown.map((option) => (
        <option key={option} value={option}>
          {describe(option)}
        </option>
      ))}
    </select>
  );
}

interface CheckProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  title?: string;
  children: ReactNode;
}

export function Check({ checked, onChange, title, children }: CheckProps) {
  return (
    <label className="check" title={title}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  );
}

interface SegmentsProps<T extends string> {
  label: string;
  options: Partial<Record<T, string>>;
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T extends string>({ label, options, value, onChange }: SegmentsProps<T>) {
  const group = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  error?: string;
  children: (control: {
    id: string;
    "aria-describedby": string;
    "aria-invalid": boolean;
  }) => ReactNode;
}

/** A labelled control, with its hint or its error below it. */
export function Field({ label, hint, error, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": `${id}-note`, "aria-invalid": error !== undefined })}
      <span id={`${id}-note`} className={error ? "field-error" : "hint"}>
        {error ?? hint}
      </span>
    </div>
  );
}

export function splitList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
