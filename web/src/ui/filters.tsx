// Controls that are bound to one parameter of the address.

import { X } from "lucide-react";
import { useView } from "@/app/view";
import { Check, SearchInput, Segments, Select } from "./inputs";

interface Bound {
  name: string;
  label: string;
}

export function TextFilter({ name, label, isInvalid }: Bound & { isInvalid?: boolean }) {
  const view = useView();
  return (
    <SearchInput
      aria-invalid={isInvalid}
      label={label}
      value={view.text(name)}
      onChange={(text) => view.filter({ [name]: text })}
    />
  );
}

export function ChoiceFilter({ name, label, options }: Bound & { options: readonly string[] }) {
  const view = useView();
  return (
    <Select
      aria-label={label}
      none={`Any ${label.toLowerCase()}`}
      options={options}
      value={view.text(name)}
      onChange={(chosen) => view.filter({ [name]: chosen })}
    />
  );
}

export function FlagFilter({ name, label }: Bound) {
  const view = useView();
  return (
    <Check checked={view.flag(name) === true} onChange={(isOn) => view.filter({ [name]: isOn })}>
      {label}
    </Check>
  );
}

/** For a filter that a link has set, and that can only be taken off. */
export function AppliedFilter({ name, label }: Bound) {
  const view = useView();
  return (
    view.flag(name) && (
      <button
        type="button"
        className="chip"
        title="Remove this filter"
        onClick={() => view.filter({ [name]: null })}
      >
        {label}: {view.text(name)} <X />
      </button>
    )
  );
}

export function useSplit(): "validation" | "test" {
  return useView().choice("split", ["validation"]) ?? "test";
}

export function SplitFilter() {
  const view = useView();
  return (
    <Segments
      label="Split"
      options={{ validation: "Validation", test: "Test" }}
      value={useSplit()}
      onChange={(split) => view.filter({ split })}
    />
  );
}
