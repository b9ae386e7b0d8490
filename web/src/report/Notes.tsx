import "./Notes.css";

export function Notes({ notes }: { notes: string[] }) {
  return (
    notes.length > 0 && (
      <ul className="card-foot notes hint">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    )
  );
}
