import { ChevronLeft, ChevronRight } from "lucide-react";
import { useView } from "@/app/view";
import { count } from "@/format/numbers";
import { IconButton } from "./Button";

export function pageOf(page: number, size: number) {
  return { limit: size, offset: (page - 1) * size };
}

interface PagerProps {
  size: number;
  total: number;
  /** There may be more than `total`. */
  atLeast?: boolean;
}

export function Pager({ size, total, atLeast }: PagerProps) {
  const { page, set } = useView();
  const pages = Math.max(Math.ceil(total / size), 1);
  if (pages === 1 && page === 1) {
    return null;
  }
  const { offset } = pageOf(page, size);
  return (
    <nav className="card-foot row" aria-label="Pages">
      <span className="hint push">
        {count(Math.min(offset + 1, total))}–{count(Math.min(offset + size, total))}
        {!atLeast && ` of ${count(total)}`}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 1}
        onClick={() => set({ page: Math.min(page - 1, pages) })}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page >= pages}
        onClick={() => set({ page: page + 1 })}
      />
    </nav>
  );
}
