import { ChevronDown, ChevronRight, File, FileSymlink, FolderOpen } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { compareNatural } from '../../src-main/lib/browser.ts';
import type { Tree, TreeEntry } from '../../src-main/model/index.ts';
import { Toolbar } from '../components/layout/page.tsx';
import { Panes } from '../components/layout/panes.tsx';
import { Empty } from '../components/layout/states.tsx';
import { Table } from '../components/tables/table.tsx';
import { Badge } from '../components/text/badge.tsx';
import { formatBytes } from '../components/text/format.ts';
import { PlainText } from './plain-text.tsx';
import { StoredSource } from './source-viewer.tsx';

const MOST_FILES_UNFOLDED = 60;
const INDENT_PIXELS = 12;
const LONG_NAME_LETTERS = 30;

interface Node {
  entry: TreeEntry;
  name: string;
  depth: number;
  children: Map<string, Node>;
}

function growNodes(tree: Tree): Map<string, Node> {
  const top = new Map<string, Node>();
  for (const leaf of tree) {
    let siblings = top;
    leaf.path.split('/').forEach((name, depth, steps) => {
      const path = steps.slice(0, depth + 1).join('/');
      const entry: TreeEntry = path === leaf.path ? leaf : { kind: 'folder', path };
      const node = siblings.get(name) ?? { entry, name, depth, children: new Map<string, Node>() };
      siblings.set(name, node);
      siblings = node.children;
    });
  }
  return top;
}

function listNodes(nodes: Map<string, Node>, isOpen: (path: string) => boolean): Node[] {
  const rank = ({ entry }: Node): number => Number(entry.kind !== 'folder');
  return [...nodes.values()]
    .sort((a, b) => rank(a) - rank(b) || compareNatural(a.name, b.name))
    .flatMap((node) => [node, ...(isOpen(node.entry.path) ? listNodes(node.children, isOpen) : [])]);
}

function Content({ entry }: { entry: TreeEntry | undefined }): ReactNode {
  if (entry?.kind === 'link') {
    return (
      <Empty icon={FileSymlink} title="A symbolic link">
        It points to <PlainText text={entry.target} />.
      </Empty>
    );
  }
  if (entry?.kind !== 'file') {
    return (
      <Empty icon={FolderOpen} title="No file is chosen">
        Choose one on the left. Enter opens a folder.
      </Empty>
    );
  }
  return (
    <>
      <Toolbar>
        <code className="truncate">
          <PlainText text={entry.path} />
        </code>
        {entry.executable && <Badge>Executable</Badge>}
        <span className="spacer" />
        <span className="muted figure">{formatBytes(entry.bytes)}</span>
      </Toolbar>
      <StoredSource key={entry.path} blob={entry.blob} path={entry.path} />
    </>
  );
}

/** A stored tree beside the file that is chosen in it. */
export function FileBrowser({ tree, label }: { tree: Tree; label: string }): ReactNode {
  const [chosen, setChosen] = useState(() => (tree.find(({ path }) => !/^\.|\//.test(path)) ?? tree[0])?.path);
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const nodes = useMemo(() => growNodes(tree), [tree]);
  const unfolded = tree.length <= MOST_FILES_UNFOLDED;
  const rows = useMemo(() => listNodes(nodes, (path) => toggled.has(path) !== unfolded), [nodes, toggled, unfolded]);
  const toggle = ({ entry: { path } }: Node): void => {
    const next = new Set(toggled);
    if (!next.delete(path)) next.add(path);
    setToggled(next);
  };
  const cell = (node: Node): ReactNode => {
    const folderIcon = toggled.has(node.entry.path) === unfolded ? ChevronRight : ChevronDown;
    const Icon = { folder: folderIcon, file: File, link: FileSymlink }[node.entry.kind];
    return (
      <span className="row" style={{ paddingLeft: node.depth * INDENT_PIXELS }} onClick={() => toggle(node)}>
        <Icon className="muted" />
        <span className={node.name.length > LONG_NAME_LETTERS ? 'two-lines' : 'truncate'}>
          <PlainText text={node.name} />
        </span>
      </span>
    );
  };
  const hasLongNames = [...nodes.keys()].some(({ length }) => length > LONG_NAME_LETTERS);
  return (
    <Panes id="files" sizes={[26, 74]} firstMinPixels={hasLongNames ? 250 : undefined}>
      <Table
        label={label}
        header={false}
        primary={false}
        columns={[{ title: 'Name', cell }]}
        rows={rows}
        rowKey={({ entry }) => entry.path}
        selected={chosen}
        onSelect={({ entry }) => setChosen(entry.path)}
        onOpen={toggle}
      />
      <Content entry={tree.find(({ path }) => path === chosen)} />
    </Panes>
  );
}
