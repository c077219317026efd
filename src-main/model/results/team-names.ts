import type { SnapshotTeam } from './snapshot.ts';

const MAIL_ADDRESS = /[^\s<>(),;:]+@[^\s<>(),;]+/g;

/** "Ada Byron <countess@example.org>" is also known as Ada Byron, Byron and countess. */
function namesOfMember(member: string): string[] {
  const addresses = member.match(MAIL_ADDRESS) ?? [];
  const person = member
    .replace(MAIL_ADDRESS, '')
    .replace(/<.*?>|\(.*?\)/g, '')
    .trim();
  // A comma follows the surname, in "Byron, Ada" as in "Ada Byron, London".
  const surname = person.split(',')[0]?.trim().split(/\s+/).at(-1) ?? '';
  return [member, person, surname, ...addresses.flatMap((address) => [address, address.replace(/[+@].*/, '')])];
}

/** Every name that would give one of these teams away. Given names are left out: too many are words of code, as Max is. */
export function namesOfTeams(teams: readonly Pick<SnapshotTeam, 'id' | 'name' | 'members'>[]): string[] {
  const names = teams.flatMap(({ id, name, members }) => [id, name ?? id, ...members.flatMap(namesOfMember)]);
  return [...new Set(names)].filter((name) => name !== '').sort();
}
