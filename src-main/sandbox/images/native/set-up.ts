import { shellScript } from '../../shell-script.ts';
import collect from './collect.sh?raw';
import install from './install.sh?raw';
import assembler from './launchers/assembler.sh?raw';
import attempt from './launchers/attempt.sh?raw';
import common from './launchers/common.sh?raw';
import compiler from './launchers/compiler.sh?raw';
import linker from './launchers/linker.sh?raw';
import stream from './launchers/stream.sh?raw';
import probeC from './probe.c?raw';
import probeCc from './probe.cc?raw';
import probe from './probe.sh?raw';
import useFileTools from './use-file-tools.sh?raw';

export const NATIVE_FOLDERS = {
  /** Outside every path that a build searches. It has the file `notes`, with what the probe left to emulation. */
  tools: '/.patchcourt-native',
  /** Where a sandbox has this folder, the launchers compare samples with emulation, and list them in `results`. */
  samples: '/patchcourt-samples',
};

/** The head of a judge's script that unpacks, lists, measures or packs files. Emulating those tools takes longer than most tests. */
export const USE_FILE_TOOLS = useFileTools;

/** The programs and files that make an image with native compilers. Its tag holds their hash. */
export const NATIVE_SET_UP = {
  collect: shellScript(collect),
  install: shellScript(probe, install),
  fileTools: 'cat cksum dd df du find mkdir rm stat tar xargs',
  files: {
    compiler: shellScript(common, attempt, compiler),
    assembler: shellScript(common, attempt, assembler),
    linker: shellScript(common, attempt, linker),
    stream: shellScript(common, stream),
    'probe.c': probeC,
    'probe.cc': probeCc,
  },
};
