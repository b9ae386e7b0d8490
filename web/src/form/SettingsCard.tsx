import { groupBy } from "es-toolkit";
import { useState } from "react";
import { api, slowly } from "@/api/client";
import type { Dataset, ModelSpec } from "@/api/schema";
import { Empty } from "@/ui/feedback";
import { TextInput } from "@/ui/inputs";
import { Card } from "@/ui/Page";
import { useEditor } from "./editor";
import { SettingRow, StrayRow } from "./SettingRow";
import { relevantSettings, straySettings } from "./settings";
import { builtInEncoders, encoderName, usualValues } from "./usual";

export function SettingsCard({ model, dataset }: { model: ModelSpec; dataset?: Dataset }) {
  const { draft } = useEditor();
  const [filter, setFilter] = useState("");
  const encoders = api.useQuery("get", "/api/v1/encoders", undefined, slowly).data ?? [];
  const hasVectors = Boolean(dataset?.vectors);
  const usual = usualValues(model, hasVectors);
  const shown = relevantSettings(draft, model, usual).filter(({ name, help }) =>
    `${name} ${help}`.toLowerCase().includes(filter.toLowerCase()),
  );
  const groups = groupBy(shown, ({ name }) =>
    name.startsWith("encoder.") ? "Encoder" : "Model and training",
  );

  return (
    <Card
      title="Settings"
      hint="Fix each, list values to try, or give a range."
      actions={
        <TextInput
          type="search"
          aria-label="Find a setting"
          placeholder="Find a setting"
          value={filter}
          onChange={setFilter}
        />
      }
      flush
    >
      {straySettings(draft, model).map((name) => (
        <StrayRow key={name} name={name} />
      ))}
      {Object.entries(groups).map(([title, settings]) => (
        <div key={title} className="settings">
          <h3>{title}</h3>
          {settings.map((setting) => (
            <SettingRow
              key={setting.name}
              setting={setting}
              usual={usual(setting, draft.scalar(["preset"]))}
              suggestions={
                setting.name === encoderName
                  ? [...builtInEncoders(model, hasVectors), ...encoders.map(({ name }) => name)]
                  : undefined
              }
            />
          ))}
        </div>
      ))}
      {shown.length === 0 && <Empty title="No setting matches" />}
    </Card>
  );
}
