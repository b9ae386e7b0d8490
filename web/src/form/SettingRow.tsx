import { X } from "lucide-react";
import { useId } from "react";
import type { SettingSpec } from "@/api/schema";
import { toggled } from "@/app/view";
import { IconButton } from "@/ui/Button";
import { Check, Segments, Select, splitList, TextInput } from "@/ui/inputs";
import { Words } from "@/ui/marks";
import { useEditor } from "./editor";
import { Suggestions } from "./fields";
import { Range } from "./Range";
import {
  fixedPath,
  isMentioned,
  modeOf,
  placesOf,
  valuesOf,
  withMode,
  withoutSetting,
} from "./settings";

interface RowProps {
  setting: SettingSpec;
  /** The preset's value, or else the default. */
  usual: string;
  suggestions?: string[];
}

function useSettingError(name: string) {
  const { draft, errorAt } = useEditor();
  return errorAt(...Object.values(placesOf(draft, name)), ["parameters", name]);
}

export function SettingRow({ setting, usual, suggestions }: RowProps) {
  const { draft, edit } = useEditor();
  const { name, type, help } = setting;
  const id = useId();
  const error = useSettingError(name);
  const mode = modeOf(draft, name);
  const choices = type === "flag" ? ["true", "false"] : setting.choices;
  const isNumber = type === "integer" || type === "real";
  const control = {
    "aria-label": name,
    "aria-describedby": `${id}-note`,
    "aria-invalid": error !== undefined,
  };

  const fixed = {
    value: draft.scalar(fixedPath(draft, name)),
    onChange: (text: string) => edit(draft.with(fixedPath(draft, name), text.trim())),
  };
  const values = valuesOf(draft, name, usual);
  const setValues = (list: string[]) =>
    edit(draft.with([...placesOf(draft, name).searched, "values"], list));

  return (
    <div
      className="setting"
      role="group"
      aria-label={`Setting ${name}`}
      data-set={isMentioned(draft, name)}
    >
      <div>
        <code>{name}</code>
        <div className="hint" id={error ? undefined : `${id}-note`}>
          <Words text={help} />
        </div>
      </div>
      <Segments
        label={`Mode of ${name}`}
        options={{ fixed: "Fixed", list: "List", ...(isNumber && { range: "Range" }) }}
        value={mode}
        onChange={(chosen) => edit(withMode(draft, setting, usual, chosen))}
      />
      <div className="field">
        {mode === "fixed" && choices && (
          <Select {...control} {...fixed} options={choices} none={`${usual} (default)`} />
        )}
        {mode === "fixed" && !choices && (
          <TextInput {...control} {...fixed} placeholder={usual} list={suggestions && id} />
        )}
        {mode === "list" && choices && (
          <div className="row checks">
            {choices.map((choice) => (
              <Check
                key={choice}
                checked={values.includes(choice)}
                onChange={() => setValues(toggled(values, choice))}
              >
                {choice}
              </Check>
            ))}
          </div>
        )}
        {mode === "list" && !choices && (
          <TextInput
            {...control}
            placeholder="Values, with commas"
            value={values.join(", ")}
            onChange={(text) => setValues(splitList(text))}
          />
        )}
        {mode === "range" && <Range name={name} control={control} />}
        {suggestions && <Suggestions id={id} values={suggestions} />}
        {error && (
          <span id={`${id}-note`} className="field-error">
            {error}
          </span>
        )}
      </div>
    </div>
  );
}

/** A setting that the form has no control for, such as one of a variant's own model. */
export function StrayRow({ name }: { name: string }) {
  const { draft, edit } = useEditor();
  const error = useSettingError(name);
  return (
    <div className="setting" data-set>
      <div>
        <code>{name}</code>
        <div className={error ? "field-error" : "hint"}>
          {error ?? "Not one of this model's. It can be edited in the YAML."}
        </div>
      </div>
      <IconButton
        icon={X}
        label={`Remove ${name}`}
        onClick={() => edit(withoutSetting(draft, name))}
      />
    </div>
  );
}
