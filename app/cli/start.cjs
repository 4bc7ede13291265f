#!/usr/bin/env node
// Compiling the command is most of its start-up. From version 22, Node can keep what it has compiled.
require('node:module').enableCompileCache?.();
require('./main.cjs');
