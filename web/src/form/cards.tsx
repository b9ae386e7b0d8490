// The parts of the form that are the same for every model.

import { api, slowly } from "@/api/client";
import type { Dataset, ModelSpec } from "@/api/schema";
import { metricName } from "@/format/metrics";
import { Card } from "@/ui/Page";
import { useEditor } from "./editor";
import { ChoiceField, SeedsField, TextField } from "./fields";

export function BasicsCard({
  datasets,
  models,
  model,
}: {
  datasets: Dataset[];
  models: ModelSpec[];
  model?: ModelSpec;
}) {
  const projects = api.useQuery("get", "/api/v1/projects", undefined, slowly).data;
  return (
    <Card title="What to train">
      <div className="columns narrow">
        <ChoiceField
          label="Dataset"
          path={["dataset"]}
          usual="Choose one"
          options={datasets.map(({ name }) => name)}
        />
        <ChoiceField
          label="Model"
          path={["model"]}
          usual={model ? undefined : "Choose one"}
          options={models.map(({ name }) => name)}
          also={(draft) => draft.without(["preset"])}
        />
        <ChoiceField
          label="Preset"
          path={["preset"]}
          usual="none"
          hint="Settings that suit a corpus."
          options={Object.keys(model?.presets ?? {})}
        />
      </div>
      <div className="columns narrow">
        <TextField label="Name" path={["name"]} usual="sweep" />
        <TextField
          label="Project"
          path={["project"]}
          usual="default"
          suggestions={projects?.map(({ name }) => name)}
        />
        <TextField label="Description" path={["description"]} />
      </div>
    </Card>
  );
}

export function SearchCard({ dataset }: { dataset?: Dataset }) {
  const { draft } = useEditor();
  const scores = Object.keys(dataset?.splits.validation.majority_baseline ?? {});
  const stopsEarly = draft.has(["early_terminate"]);
  return (
    <Card title="Search">
      <div className="fields">
        <SeedsField usual="1" />
        <ChoiceField label="Method" path={["method"]} usual="grid" options={["random", "bayes"]} />
        <TextField label="Most configs" path={["run_cap"]} hint="For each variant." />
        <TextField label="Time budget" path={["time_budget"]} hint="Such as 90m or 1h30m." />
        <ChoiceField
          label="Metric"
          path={["metric", "name"]}
          usual={dataset ? metricName(dataset.usual_metric) : "the dataset's usual one"}
          hint="Always on validation."
          options={[...scores, "loss"].map((name) => `validation.${name}`)}
          describe={metricName}
          also={(rest, chosen) => rest.without(chosen ? ["metric", "goal"] : ["metric"])}
        />
        {draft.has(["metric"]) && (
          <TextField
            label="Target"
            path={["metric", "target"]}
            hint="Stop on reaching it, such as 0.62."
          />
        )}
        <ChoiceField
          label="Early stopping"
          path={["early_terminate", "type"]}
          usual="none"
          hint="Prunes configs that fall behind."
          options={["hyperband"]}
          also={(rest, chosen) =>
            chosen
              ? rest.with(["early_terminate", "min_iter"], "2")
              : rest.without(["early_terminate"])
          }
        />
        {stopsEarly && (
          <TextField label="First rung" path={["early_terminate", "min_iter"]} hint="In epochs." />
        )}
        {stopsEarly && (
          <TextField
            label="Eta"
            path={["early_terminate", "eta"]}
            usual="3"
            hint="One in this many goes on."
          />
        )}
      </div>
    </Card>
  );
}

export function ResourcesCard() {
  return (
    <Card title="Resources">
      <div className="fields">
        <ChoiceField
          label="Device"
          path={["resources", "device"]}
          usual="auto"
          options={["gpu", "cpu"]}
        />
        <TextField
          label="Ranks"
          path={["resources", "ranks"]}
          usual="1"
          hint="Processes for each job."
        />
        <TextField label="Priority" path={["priority"]} usual="0" hint="Higher preempts lower." />
        <TextField label="Most jobs at once" path={["max_parallel"]} usual="no limit" />
        <ChoiceField
          label="Keep weights"
          path={["keep_weights"]}
          usual="best"
          options={["all"]}
          hint="Each variant's best job, or all."
        />
        <ChoiceField
          label="Reuse results"
          path={["reuse"]}
          usual="true"
          options={["false"]}
          hint="Of identical, finished jobs."
        />
      </div>
    </Card>
  );
}
