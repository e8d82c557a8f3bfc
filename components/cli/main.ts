#!/usr/bin/env node
import { subcommandOf } from './subcommands.js';

// Only an export needs a second process. The others start sooner in this one, and have its signals and its streams.
await (subcommandOf(process.argv.slice(2)) ? import('./command.js') : import('./own-process.js'));
