import { Lock } from "lucide-react";
import type { Dataset } from "@/api/schema";

export function DatasetBadges({ dataset: { benchmark, vectors, project } }: { dataset: Dataset }) {
  return (
    <>
      {benchmark && <span className="chip">{benchmark}</span>}
      {vectors && <span className="chip">has vectors</span>}
      {project && (
        <span className="chip" title="Only this project's members see it">
          <Lock /> {project}
        </span>
      )}
    </>
  );
}
