import hljs from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import c from 'highlight.js/lib/languages/c';
import cmake from 'highlight.js/lib/languages/cmake';
import cpp from 'highlight.js/lib/languages/cpp';
import diff from 'highlight.js/lib/languages/diff';
import dockerfile from 'highlight.js/lib/languages/dockerfile';
import go from 'highlight.js/lib/languages/go';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import makefile from 'highlight.js/lib/languages/makefile';
import perl from 'highlight.js/lib/languages/perl';
import plaintext from 'highlight.js/lib/languages/plaintext';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';

const PROGRAMS = { bash, c, cpp, go, java, javascript, perl, python, rust, typescript };
const RECIPES = { cmake, diff, dockerfile, ini, json, makefile, plaintext, xml, yaml };
for (const [name, grammar] of Object.entries({ ...PROGRAMS, ...RECIPES })) hljs.registerLanguage(name, grammar);

const BY_NAME: [RegExp, string][] = [
  [/(^|\/)((GNU)?makefile(\.\w+)?|debian\/rules)$/i, 'makefile'],
  [/(^|\/)CMakeLists\.txt$/, 'cmake'],
  [/(^|\/)Dockerfile$/, 'dockerfile'],
  [/(^|\/)meson\.build$/, 'python'],
  [/(^|\/)debian\/control$|\.dsc$/, 'yaml'],
  [/(^|\/)(configure(\.ac)?|config\.(guess|sub))$|\.spec$/, 'bash'],
];

// Some grammars take quadratic time on a long line.
export const LONGEST_HIGHLIGHTED_LINE = 1000;

export const highlighter = hljs;

export function languageOf(path: string): string {
  const named = BY_NAME.find(([pattern]) => pattern.test(path))?.[1];
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  return named ?? (hljs.getLanguage(extension) === undefined ? 'plaintext' : extension);
}
