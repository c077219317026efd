// Writes a judged competition of full size, to try screens and commands on: npm run bench:competition -- FOLDER
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { FULL_SIZE, type Size } from './full-size/files.ts';
import { writeFullSize } from './full-size/write.ts';

const command = new Command('npm run bench:competition --').argument('<folder>', 'a new folder');
for (const [name, count] of Object.entries(FULL_SIZE)) command.option(`--${name} <count>`, '', Number, count);
const folder = resolve(command.parse().args[0]);
if (existsSync(folder)) command.error(`${folder} exists. Name a new folder.`);
await writeFullSize(folder, command.opts<Size>());
