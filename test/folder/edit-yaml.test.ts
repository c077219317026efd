import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Document, isCollection, isNode, parse, parseDocument, visit } from 'yaml';
import { editYamlText } from '../../src-main/folder/yaml/edit-yaml.ts';
import { editYamlFile, retypeFile } from '../../src-main/folder/yaml/rewrite-yaml.ts';
import { scratchFolder } from '../support/files/scratch.ts';

const edit = (text: string, path: string, value: string | string[] | null) =>
  editYamlText(text, [{ path: path.split('.').map((step) => (/^\d$/.test(step) ? Number(step) : step)), value }]);

describe('files as people save them', () => {
  const RULES = `# Our cup
name:    'Cup'   # aligned

tracks:
-   id: build   # the first
    tie_break:
    # agreed in May
    - cost      # cheapest
    - "cpu"
    limits:
        # an hour was too long
        agent_seconds: 600
        tokens: 5  # for now
        memory_mb: 512

# The second track
-   id: spare # goes
    scoring: x
# The end`;

  test.each<[string, string | string[] | null, string, string]>([
    ['name', "Bo's", "'Cup'", "'Bo''s'"],
    ['tracks.0.tie_break', ['cost', 'cpu', 'gpu'], '- "cpu"\n', '- "cpu"\n    - "gpu"\n'],
    ['tracks.0.tie_break', ['cost'], '    - "cpu"\n', ''],
    [
      'tracks.0.tie_break',
      ['cpu', 'cost'],
      '    # agreed in May\n    - cost      # cheapest\n    - "cpu"\n',
      '    - "cpu"\n    # agreed in May\n    - cost      # cheapest\n',
    ],
    ['tracks.0.limits.memory_mb', null, '        memory_mb: 512\n', ''],
    ['tracks.0.limits.agent_seconds', null, 'agent_seconds: 600', 'agent_seconds:'],
    ['tracks.0.limits.tokens', null, 'tokens: 5', 'tokens:'],
    ['tracks.1', null, '-   id: spare # goes\n    scoring: x\n', ''],
    [
      'tracks.1.audit.patterns.0.match',
      '\\d: #',
      'x\n',
      "x\n    audit:\n        patterns:\n            - match: '\\d: #'\n",
    ],
  ])('%s set to %j', (path, value, old, wanted) => {
    for (const lineEnd of ['\n', '\r\n', '\r']) {
      const saved = (text: string) => text.replaceAll('\n', lineEnd);
      expect(edit(saved(RULES), path, value)).toBe(saved(RULES.replace(old, wanted)));
    }
  });

  test.each<[string, string, string | string[] | null, string]>([
    ['', 'set', 'hidden', 'set: hidden\n'],
    ['---\n# nothing yet', 'set', 'hidden', '---\n# nothing yet\nset: hidden\n'],
    ['a: 1\r\nb: 2\nc: 3', 'c', null, 'a: 1\r\nb: 2'],
    ['---\na: 1\n...\n', 'b', 'null', '---\na: 1\nb: "null"\n...\n'],
    ['a: ~ # none\n', 'a.b', '1', 'a: # none\n  b: 1\n'],
    ['a: | # script\n  make\n  # all\nb: 1\n', 'a', 'x', 'a: x # script\nb: 1\n'],
    ['a: |\n  make\n\n# end\n', 'b', 'x', 'a: |\n  make\nb: x\n\n# end\n'],
    ['a:\n- b: 1\n  # c: 2\n# end\n', 'a.1.b', '3', 'a:\n- b: 1\n  # c: 2\n- b: 3\n# end\n'],
    ['a:\n  b: 1\n  # c: 2', 'd', '3', 'a:\n  b: 1\n  # c: 2\nd: 3'],
    ['a: cost # one\n', 'a', ['cost', 'cpu'], 'a: [cost, cpu] # one\n'],
    ['a:\n  - x\nb: 1\n', 'a', [], 'a: []\nb: 1\n'],
    ['a: [ x,  y ]\n', 'a', ['y', 'z,'], 'a: [ y, "z," ]\n'],
    ['{\n\t"a": 1,\n\t"b": 2\n}', 'b', null, '{\n\t"a": 1\n}'],
    ['{\n  "a": 1\n}', 'b.c', 'x', '{\n  "a": 1,\n  "b": {"c": "x"}\n}'],
    ['a: &x { b: 1 }\nc:\n  <<: *x\n', 'c.b', '2', 'a: &x { b: 1 }\nc:\n  <<: *x\n  b: 2\n'],
  ])('in %j, %s set to %j', (text, path, value, wanted) => expect(edit(text, path, value)).toBe(wanted));

  test.each(['a.b', 'c.b'])('%s, which an alias shares, is refused', (path) => {
    expect(() => edit('a: &x { b: 1, d: 1 }\nc: *x\n', path, '2')).toThrow('alias');
  });

  test.each([
    ['UTF-8 with a mark', (text: string) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('%s stays so', (_, encode) => {
    const file = join(scratchFolder({ 'a.yaml': encode('a: é😀\r\nb: 1\nc: 2\r\n') }), 'a.yaml');
    editYamlFile(file, [{ path: ['b'], value: '5' }]);
    expect(readFileSync(file)).toEqual(encode('a: é😀\r\nb: 5\nc: 2\r\n'));
    retypeFile(file, 'a: é😀\nb: 5\nc: 3\nd: 4\n');
    expect(readFileSync(file)).toEqual(encode('a: é😀\r\nb: 5\nc: 3\r\nd: 4\r\n'));
  });

  test.each([
    ['50%\r100%\ndone\n', '50%\r100%\nok\n'],
    ['50%\r100%\rdone\r', '50%\r100%\rok\r'],
  ])('a lone CR ends new lines only in a file with no other line end: %j', (saved, expected) => {
    const file = join(scratchFolder({ 'a.out': saved }), 'a.out');
    retypeFile(file, '50%\n100%\nok\n');
    expect(readFileSync(file, 'utf8')).toBe(expected);
  });
});

describe('any edit to any layout', () => {
  const word = fc.constantFrom('a', 'b c', '007', '-1', 'x: y', '# no', "it's", '*.{a,so}', 'é😀', '[', 'two\nlines');
  const words = fc.uniqueArray(word, { minLength: 1, maxLength: 3 });
  const mapOf = (value) => fc.dictionary(fc.constantFrom('k', 'l', 'm'), value, { minKeys: 1, noNullPrototype: true });
  const flat = mapOf(fc.oneof(word, words));
  const settings = mapOf(
    fc.oneof(word, words, mapOf(fc.oneof(word, flat)), fc.array(flat, { minLength: 1, maxLength: 2 })),
  );
  const layout = fc.record({
    indent: fc.constantFrom(2, 3, 4),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(0, 24),
    flowCollectionPadding: fc.boolean(),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE'),
    defaultKeyType: fc.constant('PLAIN'),
  });
  const dice = fc.array(fc.nat(99), { minLength: 40, maxLength: 40 });

  function write(data, options, rolls: number[]): string {
    const document = new Document(data, { schema: 'failsafe', aliasDuplicateObjects: false });
    let count = 0;
    const happens = (percent: number) => rolls[count++ % rolls.length] < percent;
    visit(document, {
      Node(key, node) {
        if (isCollection(node)) node.flow = happens(25);
        else if (key !== 'key' && happens(30)) node.comment = ` beside ${count}`;
        if ((key === 'key' || (typeof key === 'number' && !isCollection(node))) && happens(25))
          Object.assign(node, { commentBefore: ` above ${count}`, spaceBefore: happens(30) });
      },
    });
    return document.toString(options);
  }

  const pathsIn = (data, path = []) => [
    ...(path.length > 0 ? [path] : []),
    ...(typeof data === 'string' ? [] : Object.keys(data)).flatMap((key) =>
      pathsIn(data[key], [...path, Array.isArray(data) ? Number(key) : key]),
    ),
  ];
  const valueAt = (data, path) => path.reduce((parent, step) => parent?.[step], data);
  const holdsInOrder = (whole: string, part: string) =>
    whole.split('').reduce((found, letter) => found + Number(letter === part[found]), 0) === part.length;
  const read = (text: string) => parse(text, { schema: 'failsafe' });
  const commentsOf = (text: string): string[] => text.match(/# (beside|above) \d+/g) ?? [];

  test('changes that setting and nothing around it', () => {
    const kinds = fc.constantFrom('change', 'add', 'remove');
    const property = fc.property(
      settings,
      layout,
      dice,
      fc.nat(),
      kinds,
      word,
      words,
      (data, options, rolls, pick, kind, one, list) => {
        const text = write(data, options, rolls);
        const document = parseDocument(text, { schema: 'failsafe' });
        fc.pre(document.errors.length === 0 && JSON.stringify(document.toJS()) === JSON.stringify(data));
        const paths = pathsIn(data);
        const path = paths[pick % paths.length];
        const old = valueAt(data, path);
        const node = document.getIn(path, true);
        const [from, to] = isNode(node) ? node.range : [];
        const run = (at, value) => {
          const edited = editYamlText(text, [{ path: at, value }]);
          expect(editYamlText(text.replaceAll('\n', '\r\n'), [{ path: at, value }])).toBe(
            edited.replaceAll('\n', '\r\n'),
          );
          return edited;
        };
        if (kind === 'remove') {
          const edited = run(path, null);
          expect(holdsInOrder(text, edited)).toBe(true);
          // Only the comments inside the setting, or beside an item of a list, go with it.
          const isSetting = typeof path.at(-1) === 'string' && typeof old === 'string';
          const own = commentsOf(text.slice(from, isSetting ? to : text.indexOf('\n', to - 1)));
          if (isCollection(node)) own.push(...commentsOf(`#${node.commentBefore}`));
          expect(commentsOf(edited)).toEqual(
            expect.arrayContaining(commentsOf(text).filter((each) => !own.includes(each))),
          );
        } else if (typeof old === 'string') {
          const edited = run(path, one);
          expect(valueAt(read(edited), path)).toBe(one);
          expect(edited.startsWith(text.slice(0, from).trimEnd()) && edited.endsWith(text.slice(to))).toBe(true);
          expect(commentsOf(edited)).toEqual(commentsOf(text));
        } else if (kind === 'change' && typeof old[0] === 'string') {
          const edited = run(path, list);
          expect(valueAt(read(edited), path)).toEqual(list);
          const kept = old.flatMap((each, at) => (list.includes(each) ? (node.items[at].comment ?? []) : []));
          for (const comment of kept) expect(edited).toContain(`#${comment}`);
        } else {
          const at = [...path, Array.isArray(old) ? old.length : 'new', 'deep'];
          const edited = run(at, list);
          expect(valueAt(read(edited), at)).toEqual(list);
          expect(holdsInOrder(edited, text)).toBe(true);
        }
      },
    );
    fc.assert(property, { seed: 21, numRuns: 200 });
  });
});
