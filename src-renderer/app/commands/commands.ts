import { useEffect, useId, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import type { MenuName } from '../../../src-main/api/index.ts';

/** A row of the one table behind the menu, the palette, the shortcuts and the help sheet. */
export interface ConsoleCommand {
  id: string;
  title: string;
  /** Such as `j`, `?`, `Shift+r`, `Mod+k` (Command on a Mac, else Control) or the sequence `g r`. */
  keys?: string[];
  /** Its place in the native menu, if it has one. */
  menu?: MenuName;
  /** Its heading in the palette and the help sheet; by default its menu, or "This screen". */
  group?: string;
  enabled?: boolean;
  run: () => void;
}

const useOwners = create(() => ({ owners: new Map<string, ConsoleCommand[]>() }));

function setOwner(owner: string, commands: ConsoleCommand[] | null): void {
  const owners = new Map(useOwners.getState().owners);
  if (commands === null) owners.delete(owner);
  else owners.set(owner, commands);
  useOwners.setState({ owners });
}

/** Offers commands for as long as the component is shown. The list need not be memoized. */
export function useCommands(commands: ConsoleCommand[]): void {
  const owner = useId();
  const latest = useRef(commands);
  useLayoutEffect(() => {
    latest.current = commands;
  });
  const description = JSON.stringify(commands);
  useLayoutEffect(() => {
    const forward = (id: string) => () => latest.current.find((command) => command.id === id)?.run();
    setOwner(
      owner,
      latest.current.map((command) => ({ ...command, run: forward(command.id) })),
    );
  }, [owner, description]);
  useEffect(() => () => setOwner(owner, null), [owner]);
}

function flatten(owners: Map<string, ConsoleCommand[]>): ConsoleCommand[] {
  return [...new Map([...owners.values()].flat().map((command) => [command.id, command])).values()];
}

export function useCommandTable(): ConsoleCommand[] {
  return flatten(useOwners((state) => state.owners));
}

export function enabledCommands(): ConsoleCommand[] {
  return flatten(useOwners.getState().owners).filter((command) => command.enabled !== false);
}

export function groupCommands(commands: ConsoleCommand[]): [string, ConsoleCommand[]][] {
  const here = 'This screen';
  const groups = new Map<string, ConsoleCommand[]>([[here, []]]);
  for (const command of commands) {
    const name = command.group ?? command.menu ?? here;
    groups.set(name, [...(groups.get(name) ?? []), command]);
  }
  return [...groups].filter(([, members]) => members.length > 0);
}
