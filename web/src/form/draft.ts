import {
  Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  parseDocument,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from "yaml";

export type Path = readonly string[];
export type Value = string | readonly Value[] | { readonly [key: string]: Value | undefined };

// As in the scheduler, every scalar is text until a setting reads it. So `1e-5` and `007` stay so.
const reading = { schema: "failsafe", stringKeys: true } as const;
const writing = { lineWidth: 0, flowCollectionPadding: false };

/**
 * A sweep file that is being edited. The form keeps nothing else, and changes one key at a time, so
 * comments, and keys that it has no control for, stay as they were.
 */
export class Draft {
  readonly text: string;
  /** Why the text cannot be edited by key. It then reads as empty. */
  readonly error?: string;
  readonly #root: YAMLMap;
  readonly #document: Document;

  constructor(text: string) {
    this.text = text;
    try {
      this.#document = readMap(text);
    } catch (error) {
      this.error = (error as Error).message;
      this.#document = readMap("");
    }
    this.#root = this.#document.contents as YAMLMap;
  }

  has(path: Path): boolean {
    return this.#root.hasIn(path);
  }

  /** The scalar there, or else "". */
  scalar(path: Path): string {
    const node = this.#root.getIn(path, true);
    return isScalar(node) && !isNull(node) ? String(node.value) : "";
  }

  list(path: Path): string[] | undefined {
    const node = this.#root.getIn(path);
    return isSeq(node) ? node.items.filter(isScalar).map(({ value }) => String(value)) : undefined;
  }

  keys(path: Path): string[] {
    const node = this.#root.getIn(path);
    return isMap(node) ? node.items.map(({ key }) => String(key)) : [];
  }

  /** The scalars below a path, by their dotted names. */
  flat(path: Path): Record<string, string> {
    const within = (names: Path): [string, string][] => {
      const keys = this.keys([...path, ...names]);
      return keys.length > 0 || names.length === 0
        ? keys.flatMap((key) => within([...names, key]))
        : [[names.join("."), this.scalar([...path, ...names])]];
    };
    return Object.fromEntries(within([]));
  }

  /** Sets a key, and makes the maps on the way to it. The empty text removes it. */
  with(path: Path, value: Value): Draft {
    if (value === "") {
      return this.without(path);
    }
    return this.#edited((document) => {
      for (let length = 1; length < path.length; length++) {
        if (!isMap(document.getIn(path.slice(0, length)))) {
          put(document, path.slice(0, length), new YAMLMap());
        }
      }
      put(document, path, nodeOf(value));
    });
  }

  /** Removes a key, and the maps that this leaves empty. */
  without(path: Path): Draft {
    if (!this.has(path)) {
      return this;
    }
    const parent = path.slice(0, -1);
    return parent.length > 0 && this.keys(parent).length === 1
      ? this.without(parent)
      : this.#edited((document) => document.deleteIn(path));
  }

  /** The key keeps its place. */
  renamed(path: Path, name: string): Draft {
    return this.#edited((document) => {
      for (const { key } of (document.getIn(path.slice(0, -1)) as YAMLMap<Scalar>).items) {
        key.value = key.value === path.at(-1) ? name : key.value;
      }
    });
  }

  #edited(change: (document: Document) => void): Draft {
    if (this.error !== undefined) {
      return this;
    }
    const document = this.#document.clone();
    change(document);
    const root = document.contents as YAMLMap;
    root.flow = false;
    return new Draft(
      root.items.length === 0 && !root.commentBefore ? "" : document.toString(writing),
    );
  }
}

function isNull(node: Scalar): boolean {
  return (
    node.type !== "QUOTE_DOUBLE" &&
    node.type !== "QUOTE_SINGLE" &&
    /^(~|null|Null|NULL)$/.test(String(node.value))
  );
}

function nodeOf(value: Value): Scalar | YAMLSeq | YAMLMap {
  if (typeof value === "string") {
    const scalar = new Scalar(value);
    // Bare, these would be no value at all, and blocks cannot hold every text.
    scalar.type = isNull(scalar) || value.includes("\n") ? "QUOTE_DOUBLE" : undefined;
    return scalar;
  }
  const node = Array.isArray(value) ? new YAMLSeq() : new YAMLMap();
  node.flow = true;
  for (const [key, item] of Object.entries<Value | undefined>(value as Record<string, Value>)) {
    if (item !== undefined) {
      node.set(isSeq(node) ? key : new Scalar(key), nodeOf(item));
    }
  }
  return node;
}

/** The new node takes over the comments of the old one. */
function put(document: Document, path: Path, node: Scalar | YAMLSeq | YAMLMap) {
  const old = document.getIn(path, true);
  if (isNode(old)) {
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  }
  document.setIn(path, node);
}

function readMap(text: string): Document {
  const document: Document = parseDocument(text, reading);
  if (document.errors[0]) {
    throw new Error(document.errors[0].message.split(":\n")[0]);
  }
  document.contents ??= new YAMLMap();
  if (!isMap(document.contents)) {
    throw new Error("A sweep file is a map of `key: value`");
  }
  // This refuses aliases that are circular, or that stand for a huge document.
  JSON.stringify(document.toJS());
  expandAliases(document);
  return document;
}

/** Otherwise a change in one place would reach another. */
function expandAliases(document: Document) {
  visit(document, {
    Node(_, node) {
      return isAlias(node)
        ? Object.assign(node.resolve(document)?.clone() as Scalar, { anchor: undefined })
        : undefined;
    },
  });
  visit(document, {
    Map(_, map) {
      while (map.has("<<")) {
        const merged = map.get("<<");
        map.delete("<<");
        for (const source of (isSeq(merged) ? merged.items : [merged]).filter(isMap)) {
          map.items.push(...source.items.filter(({ key }) => !map.has(key)));
        }
      }
    },
  });
}
