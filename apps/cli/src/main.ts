import { run } from "./program/program.js";

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

// The exit code stays 1 if the command's promise never settles.
process.exitCode = 1;
run(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
