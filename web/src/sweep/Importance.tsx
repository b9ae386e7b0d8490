import { percent } from "@/format/numbers";
import { Notes } from "@/report/Reports";
import { useReports } from "@/report/query";
import { Loaded } from "@/ui/feedback";
import { Meter } from "@/ui/marks";
import { Card } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { useSweep } from "./SweepPage";

export function Importance() {
  const reports = useReports({ sweep: [String(useSweep().id)], show: ["importance"] });
  return (
    <Card
      title="Importance"
      hint="Each setting's share of the variance of the validation score."
      flush
    >
      <Loaded query={reports}>
        {([report]) => {
          const { settings = [], notes = [] } = report?.sweeps[0]?.importance ?? {};
          return (
            <>
              {settings.length > 0 && (
                <Table
                  label="Importance"
                  rows={settings}
                  rowKey={({ name }) => name}
                  columns={[
                    { id: "Setting", look: "tight", cell: ({ name }) => <code>{name}</code> },
                    {
                      id: "Share",
                      cell: ({ name, share }) => <Meter label={name} share={share} />,
                    },
                    {
                      id: "%",
                      look: "tight",
                      cell: ({ share, std }) => (
                        <>
                          {percent(share, 0)} <span className="muted">± {percent(std, 0)}</span>
                        </>
                      ),
                    },
                  ]}
                />
              )}
              <Notes notes={notes} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
