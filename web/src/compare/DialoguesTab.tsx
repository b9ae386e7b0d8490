import { ArrowLeftRight } from "lucide-react";
import { about, api, once, smoothly } from "@/api/client";
import { useView } from "@/app/view";
import { plural } from "@/format/numbers";
import { Button } from "@/ui/Button";
import { Loaded, Empty } from "@/ui/feedback";
import { ChoiceFilter, FlagFilter, SplitFilter, useSplit } from "@/ui/filters";
import { Card } from "@/ui/Page";
import { Pager, pageOf } from "@/ui/Pager";
import { useCompared } from "./ComparePage";
import { Dialogue } from "./Dialogue";

const size = 10;

export function DialoguesTab() {
  const view = useView();
  const compared = useCompared();
  const ids = compared.map(({ id }) => id);
  const jobs = compared.slice(0, 2);
  const [job = 0, against] = ids;
  const filters = {
    disagree: view.flag("disagree"),
    gold: view.text("gold"),
    predicted: view.text("predicted"),
  };
  const query = { ...filters, ...pageOf(view.page, size), against, split: useSplit() };
  const page = api.useQuery("get", "/api/v1/jobs/{job}/dialogues", about({ job }, query), {
    ...once,
    ...smoothly,
  });
  const labels = page.data?.labels ?? [];
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <Card
      title="Dialogues"
      hint={
        page.data &&
        `${plural(page.data.matches, "utterance")} in ${plural(page.data.total, "dialogue")}`
      }
      flush
      actions={
        <>
          <FlagFilter
            name="disagree"
            label={against ? "Where they disagree" : "Where it is wrong"}
          />
          <ChoiceFilter name="gold" label="Gold label" options={labels} />
          <ChoiceFilter name="predicted" label={`Prediction of #${job}`} options={labels} />
          <SplitFilter />
          {against !== undefined && (
            <Button
              icon={ArrowLeftRight}
              onClick={() => view.filter({ job: [...ids.slice(1), job] })}
            >
              {ids.length > 2 ? "Next pair" : "Swap"}
            </Button>
          )}
        </>
      }
    >
      <Loaded query={page}>
        {({ dialogues, total }) => (
          <>
            {dialogues.map((dialogue) => (
              <Dialogue
                key={dialogue.id}
                dialogue={dialogue}
                jobs={jobs}
                marksMatches={isFiltered}
              />
            ))}
            {dialogues.length === 0 && <Empty title="No utterance matches" />}
            <Pager size={size} total={total} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
