import { useMutation } from "@tanstack/react-query";
import { omitBy } from "es-toolkit";
import { useState } from "react";
import { useNavigate } from "react-router";
import { about, api, http, verbatim } from "@/api/client";
import { to } from "@/app/links";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Problem, Warnings } from "@/ui/feedback";
import { Field, Select, splitList, TextInput } from "@/ui/inputs";
import { SplitsTable } from "./SplitsTable";

const options = [
  ["column", "Columns", "Ours=yours, such as text=body, label=emotion."],
  ["order_by", "Order turns by", "A column, if the rows are not in order."],
  ["neutral", "Neutral label", "If it is not called neutral."],
  ["encoding", "Encoding", "If it is not UTF-8."],
  ["within", "Path in the archive", "If it holds several datasets."],
] as const;

type Choices = Partial<Record<(typeof options)[number][0] | "name" | "project", string>>;

export function UploadDialog() {
  const navigate = useNavigate();
  const projects =
    api.useQuery("get", "/api/v1/projects").data?.filter(({ limited }) => limited) ?? [];
  const [file, setFile] = useState<File>();
  const [choices, setChoices] = useState<Choices>({});
  const {
    name = file?.name.split(".")[0]?.replace(/[^\w-]+/g, "-") ?? "",
    column = "",
    ...rest
  } = choices;

  const send = async (dry_run: boolean) => {
    const query = {
      ...omitBy(rest, (value) => value === ""),
      column: splitList(column),
      file: file?.name,
      dry_run,
    };
    const body = verbatim(file ?? "", "application/octet-stream");
    return (
      await http.PUT("/api/v1/datasets/{dataset}", { ...about({ dataset: name }, query), ...body })
    ).data;
  };
  const trial = useMutation({ mutationFn: () => send(true) });
  const bind = (key: keyof Choices) => ({
    value: choices[key],
    onChange: (value: string) => {
      setChoices({ ...choices, [key]: value });
      trial.reset();
    },
  });

  return (
    <Dialog
      title="Upload a dataset"
      action="Upload"
      disabled={!file}
      onSubmit={() => send(false).then(() => navigate(`${to.dataset(name)}/description`))}
    >
      <Field
        label="File"
        hint="A table of dialogue, speaker, text, label and split, or a benchmark's archive."
      >
        {(control) => (
          <input
            {...control}
            type="file"
            onChange={({ target }) => {
              setFile(target.files?.[0]);
              trial.reset();
            }}
          />
        )}
      </Field>
      <div className="columns narrow">
        <Field label="Name">
          {(control) => <TextInput {...control} {...bind("name")} value={name} required />}
        </Field>
        <Field label="Who sees it">
          {(control) => (
            <Select
              {...control}
              {...bind("project")}
              none="All users"
              options={projects.map((project) => project.name)}
              describe={(project) => `Members of ${project}`}
            />
          )}
        </Field>
      </div>
      <details>
        <summary>How to read it</summary>
        <div className="columns narrow">
          {options.map(([key, label, hint]) => (
            <Field key={key} label={label} hint={hint}>
              {(control) => <TextInput {...control} {...bind(key)} />}
            </Field>
          ))}
        </div>
      </details>
      <div className="row">
        <Button disabled={!file || !name || trial.isPending} onClick={() => trial.mutate()}>
          {trial.isPending ? "Reading…" : "Check it first"}
        </Button>
        <span className="hint">
          {trial.data
            ? `Labels: ${trial.data.labels.join(", ")}`
            : "Describes it, and adds nothing."}
        </span>
      </div>
      <Problem error={trial.error} />
      {trial.data && <SplitsTable dataset={trial.data} />}
      <Warnings warnings={trial.data?.warnings} />
    </Dialog>
  );
}
