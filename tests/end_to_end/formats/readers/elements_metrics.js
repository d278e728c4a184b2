// Prints what the mutation-testing-elements viewer computes from a report.
import { readFileSync } from "node:fs";
import { calculateMutationTestMetrics } from "mutation-testing-metrics";

const report = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(calculateMutationTestMetrics(report).systemUnderTestMetrics.metrics));
