import type { Command } from 'commander';
import { isMostlyFaults } from '../../model/index.ts';
import { reportSnapshot } from '../../scoring/index.ts';
import { copyDemo } from '../../workflows/demo/index.ts';
import { openWindow } from '../console/open-window.ts';
import { serveConsole } from '../console/serve-console.ts';
import { judgeWithProgress, lacksEngine, warnOfTrouble } from '../jobs/judge-with-progress.ts';
import { jsonOption, withEngineOptions, type EngineFlags, type JsonFlag } from '../options.ts';
import { answerNo, printJson, warn } from '../print/output.ts';
import { printRanking } from '../print/print-ranking.ts';
import { withCompetition } from '../with-competition.ts';

/** Whether it ran to its end. */
function judgeAndRank(folder: string, flags: EngineFlags & JsonFlag): Promise<boolean> {
  return withCompetition(folder, async (competition) => {
    const summary = await judgeWithProgress(competition, flags);
    const left = summary.faults.filter(({ reason }) => lacksEngine(reason));
    const faults = summary.faults.filter((fault) => !left.includes(fault));
    const report = reportSnapshot(await competition.snapshot());
    const unranked = left.length > 0 ? report.tracks.filter(isMostlyFaults) : [];
    if (flags.json) printJson(report);
    else printRanking({ ...report, tracks: report.tracks.filter((track) => !unranked.includes(track)) });
    warnOfTrouble({ ...summary, faults });
    for (const track of unranked) warn(`\nToo few cases could be judged here to rank "${track.name ?? track.id}".`);
    if (left.length > 0) warn('These cases need Docker, with QEMU for other architectures (see `patchcourt doctor`):');
    for (const fault of left) warn(`  ${fault.case}: ${fault.message}`);
    if (faults.length > 0 || summary.cancelled > 0) answerNo();
    return summary.cancelled === 0;
  });
}

export function register(program: Command): void {
  withEngineOptions(program.command('demo'))
    .description('copy the bundled competition, judge it and print the ranking')
    .argument('[dir]', "where to put it (default: among the user's settings)")
    .option('--open', 'judge it in the console: in a window, or served where there can be none')
    .addOption(jsonOption())
    .action(async (wanted: string | undefined, flags: EngineFlags & JsonFlag & { open?: boolean }) => {
      const folder = await copyDemo(wanted);
      warn(`The bundled competition is in ${folder}`);
      if (!flags.open) return void (await judgeAndRank(folder, flags));
      const noWindow = await openWindow({ folder, run: true });
      if (noWindow === null) return;
      warn(`${noWindow} Judging here, and then serving the console.`);
      if (await judgeAndRank(folder, flags)) await serveConsole({ folder });
    });
}
