// Prints the workflow command that GitHub's own toolkit writes for a warning.
import { warning } from "@actions/core";

const [message, file, startLine, title] = process.argv.slice(2);
warning(message, { file, startLine, title });
