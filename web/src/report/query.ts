import { api, slowly, smoothly } from "@/api/client";
import type { operations, Report, Reports } from "@/api/schema";

type ReportQuery = operations["get_joint_report"]["parameters"]["query"];

/** Sweeps that differ in data or metric make several tables. */
function tablesOf(report: Report | Reports | string): Report[] {
  if (typeof report === "string") {
    return [];
  }
  return "tables" in report ? report.tables : [report];
}

export function useReports(query: ReportQuery) {
  return api.useQuery(
    "get",
    "/api/v1/report",
    { params: { query } },
    { ...slowly, ...smoothly, select: tablesOf },
  );
}
