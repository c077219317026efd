import type { Command } from 'commander';
import { countBy, orderBy, uniqBy } from 'es-toolkit';
import { code, table } from './table.ts';

interface Parameter {
  /** As it is typed, such as `--case` or `dir`. */
  name: string;
  /** With its value and its aliases, such as `--case <id>`. */
  usage: string;
  meaning: string;
}

const MIN_COMMANDS_TO_SHARE = 3;

const INTRODUCTION = `Put \`patchcourt\` before each command, as in \`patchcourt run cup --case median\`. The following arguments and options
mean the same in every command that does not explain them itself.`;

const lineOf = ({ usage, meaning }: Parameter): string => `- ${code(usage)}: ${meaning}`;
const isOption = ({ name }: Parameter): boolean => name.startsWith('-');

const leavesOf = (command: Command): Command[] =>
  command.commands.length === 0 ? [command] : command.commands.flatMap(leavesOf);

const pathOf = (command: Command): string[] => (command.parent ? [...pathOf(command.parent), command.name()] : []);

function parametersOf(command: Command): Parameter[] {
  const help = command.createHelp();
  const positional = command.registeredArguments.map((argument) => ({
    name: argument.name(),
    usage: argument.name(),
    meaning: help.argumentDescription(argument),
  }));
  const options = help
    .visibleOptions(command)
    .filter(({ long }) => long !== '--help')
    .map((option) => ({
      name: option.long ?? option.flags,
      usage: option.flags,
      meaning: help.optionDescription(option),
    }));
  return [...positional, ...options].filter(({ meaning }) => meaning !== '');
}

/** For each name, its most common meaning, if enough commands share that meaning. */
function sharedParameters(commands: Command[]): Parameter[] {
  const all = commands.flatMap(parametersOf);
  const counts = countBy(all, lineOf);
  const usesOf = (parameter: Parameter): number => counts[lineOf(parameter)] ?? 0;
  const common = all.filter((parameter) => usesOf(parameter) >= MIN_COMMANDS_TO_SHARE);
  return uniqBy(orderBy(common, [usesOf], ['desc']), ({ name }) => name);
}

function describeCommand(command: Command, sharedLines: Set<string>): string[] {
  const parameters = parametersOf(command);
  const isShared = (parameter: Parameter): boolean => sharedLines.has(lineOf(parameter));
  const own = parameters.filter((parameter) => !isShared(parameter)).map(lineOf);
  const shared = parameters.filter((parameter) => isShared(parameter) && isOption(parameter));
  const lines = shared.length === 0 ? own : [...own, `- ${shared.map(({ name }) => code(name)).join(', ')}`];
  const heading = [...pathOf(command), command.usage().replace('[options]', '').trim()].join(' ').trim();
  const sentence = command.description().replace(/^./, (letter) => letter.toUpperCase());
  return [`### ${code(heading)}`, `${sentence}.`, ...(lines.length > 0 ? [lines.join('\n')] : [])];
}

/** The paragraphs that describe every command. What many commands share is explained once. */
export function commandsSection(program: Command): string[] {
  const commands = leavesOf(program);
  const shared = sharedParameters(commands);
  const sharedLines = new Set(shared.map(lineOf));
  return [
    '## Commands',
    INTRODUCTION,
    table(
      ['Shared', 'Meaning'],
      shared.map(({ usage, meaning }) => [code(usage), meaning]),
    ),
    ...commands.flatMap((command) => describeCommand(command, sharedLines)),
  ];
}
