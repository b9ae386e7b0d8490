import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useDebounce } from "use-debounce";
import { once } from "@/api/client";
import type { Preview, Sweep } from "@/api/schema";
import { metricName } from "@/format/metrics";
import { count, plural } from "@/format/numbers";
import type { Draft } from "./draft";

/** Has the scheduler check the draft, shortly after each change. */
export function usePreview(
  subject: string,
  draft: Draft,
  isReady: boolean,
  dryRun: (text: string) => Promise<{ data?: Preview | Sweep }>,
) {
  const [text] = useDebounce(draft.text, 250);
  const query = useQuery({
    ...once,
    gcTime: 0,
    queryKey: ["preview", subject, text],
    queryFn: async () => (await dryRun(text)).data as Preview,
    enabled: isReady && text === draft.text,
    placeholderData: keepPreviousData,
  });
  return isReady ? { preview: query.data, refusal: query.error } : { refusal: null };
}

export function JobCount({ preview, otherwise }: { preview?: Preview; otherwise: string }) {
  return (
    <div role="status" className="job-count">
      <strong>{preview ? plural(preview.count + preview.upcoming, "job") : "No jobs yet"}</strong>
      <div className="hint">
        {preview ? `Chosen by ${metricName(preview.objective.metric)}.` : otherwise}
        {preview && preview.upcoming > 0 && ` The search begins with ${count(preview.count)}.`}
      </div>
    </div>
  );
}
