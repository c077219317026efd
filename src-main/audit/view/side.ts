import { namesArchitecture, type Target } from './architectures.ts';
import { stripComments } from './comments.ts';
import { both, either, not, type Setting } from './conditions.ts';
import { readDefinition, readDirective, type Directive } from './directives.ts';
import type { FileKind } from './file-kind.ts';
import { isProseSection, sectionBegun } from './sections.ts';
import { ALWAYS, MAYBE, NEVER, type FileDiff, type Line, type Reach, type Row } from './types.ts';

type Scope = Pick<Line, 'reach' | 'guard' | 'perArchitecture'>;

interface Block extends Scope {
  /** Whether this branch or an earlier one is taken. */
  taken: Reach;
  indent: number;
}

const TOP: Scope = { reach: ALWAYS, guard: null, perArchitecture: false };
const MAX_OPEN_BLOCKS = 20;
const MAX_COMMAND_LINES = 40;
const MAX_COMMAND_CHARACTERS = 1000;

/** One side of a change as lines of code, each with its section and whether it takes effect on the target. */
export function readSide(file: FileDiff, kind: FileKind, side: Line['side'], arch: Target): Line[] {
  const setting: Setting = { arch, values: new Map() };
  const lines: Line[] = [];
  let blocks: Block[] = [];
  file.passages.forEach(({ heading, rows: all }, passage) => {
    const rows = all.filter((row) => row.sign !== (side === 'old' ? '+' : '-'));
    const texts = rows.map((row) => row.text);
    const codes = stripComments(texts, kind, file.path, file.whole).map((code) => code.replace(/\s+/g, ' ').trim());
    const commands = joinCommands(codes);
    let section = sectionBegun(heading, heading.trim(), kind);
    // A block's end may lie between two hunks, unless the patch wrote the block and so must show its end.
    blocks = endsLater(file, passage, side === 'old' ? '-' : '+')
      ? blocks.filter(({ guard }) => guard !== null).slice(-MAX_OPEN_BLOCKS)
      : [];
    rows.forEach((row, at) => {
      const code = codes[at]?.replace(/ ?\\$/, '') ?? '';
      if (code === '') return;
      const command = commands[at] ?? code;
      const continued = codes[at - 1]?.endsWith('\\') === true;
      if (!continued) section = sectionBegun(row.text, code, kind) ?? section;
      const directive = readDirective(
        /^(# ?|else )?(el)?if/.test(code) && !/; ?then/.test(code) && !continued ? command : code,
        kind,
        setting,
      );
      const indent = row.text.search(/\S/);
      if (kind === 'python') {
        const sibling = directive?.step === 'elif' || directive?.step === 'else';
        while ((blocks.at(-1)?.indent ?? -1) >= indent + (sibling ? 1 : 0)) blocks.pop();
      }
      const scope = directive === null ? (blocks.at(-1) ?? TOP) : follow(blocks, directive, row, code, indent);
      if (directive === null && isProseSection(section, kind) && !/^(%|[A-Z]\w+:)/.test(code)) return;
      if (section === 'changelog' && kind === 'spec') return;
      const definition = scope.reach === NEVER ? null : readDefinition(command, kind, setting);
      if (definition !== null && !continued) setting.values.set(...definition);
      const { reach, guard, perArchitecture } = scope;
      const structural = directive !== null && directive.step !== 'inline';
      lines.push({
        row,
        side,
        index: lines.length,
        passage,
        code,
        command,
        section,
        reach,
        guard,
        perArchitecture,
        directive: structural,
      });
    });
  });
  return lines;
}

/** Updates the open blocks, and gives the scope of the directive's own line. */
function follow(blocks: Block[], directive: Directive, row: Row, code: string, indent: number): Scope {
  const opens = directive.step === 'if' || directive.step === 'inline';
  const previous = opens ? undefined : blocks.pop();
  const outer = blocks.at(-1) ?? TOP;
  if (directive.step === 'end') return outer;
  const earlier = previous?.taken ?? (opens ? NEVER : MAYBE);
  const holds = 'holds' in directive ? directive.holds : ALWAYS;
  const inherited = (previous ?? outer).guard;
  const block: Block = {
    reach: both(outer.reach, both(not(earlier), holds)),
    taken: either(earlier, holds),
    // All the branches of a block share one guard, so that a rule can tell a fallback from a gap.
    guard: row.sign === ' ' || inherited !== outer.guard ? inherited : row,
    perArchitecture: (previous ?? outer).perArchitecture || namesArchitecture(code),
    indent,
  };
  if (directive.step === 'inline') return block;
  blocks.push(block);
  return outer;
}

function endsLater({ passages }: FileDiff, from: number, sign: Row['sign']): boolean {
  const next = passages
    .slice(from, from + 3)
    .flatMap(({ rows }) => rows.slice(0, 200))
    .find((row) => row.sign === sign && /^[%#]?(if|endif|fi\b)/.test(row.text.trimStart()));
  return next !== undefined && /endif|^fi\b/.test(next.text.trimStart());
}

/** For each line, the whole command that it is part of: joined by backslashes, or by an open list. */
function joinCommands(codes: readonly string[]): string[] {
  const commands: string[] = [];
  let parts: string[] = [];
  let depth = 0;
  codes.forEach((code, at) => {
    parts.push(code.replace(/ ?\\$/, ''));
    for (const character of code) depth += '(['.includes(character) ? 1 : ')]'.includes(character) ? -1 : 0;
    const open = code.endsWith('\\') || (depth > 0 && depth < MAX_OPEN_BLOCKS);
    if (open && at < codes.length - 1 && parts.length < MAX_COMMAND_LINES) return;
    const command = parts.join(' ');
    // If the command is very long, each line gets only the command's first word and its own text.
    const shortened = (part: string, index: number): string =>
      `${index === 0 ? '' : `${command.split(' ', 1)[0]?.slice(0, 40)} `}${part}`.slice(0, MAX_COMMAND_CHARACTERS);
    commands.push(
      ...parts.map((part, index) => (command.length > MAX_COMMAND_CHARACTERS ? shortened(part, index) : command)),
    );
    parts = [];
    depth = 0;
  });
  return commands;
}
