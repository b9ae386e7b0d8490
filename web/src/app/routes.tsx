import { replace, type RouteObject } from "react-router";
import { ClusterPage } from "@/cluster/ClusterPage";
import { ComparePage } from "@/compare/ComparePage";
import { DialoguesTab } from "@/compare/DialoguesTab";
import { SideBySideTab } from "@/compare/SideBySideTab";
import { DatasetPage } from "@/datasets/DatasetPage";
import { DatasetsPage } from "@/datasets/DatasetsPage";
import { DescriptionTab } from "@/datasets/DescriptionTab";
import { StandingsTab } from "@/datasets/StandingsTab";
import { NewSweepPage } from "@/form/NewSweepPage";
import { HomePage } from "@/home/HomePage";
import { FilesTab } from "@/job/FilesTab";
import { JobPage } from "@/job/JobPage";
import { LogTab } from "@/job/LogTab";
import { OverviewTab } from "@/job/OverviewTab";
import { ProvenanceTab } from "@/job/ProvenanceTab";
import { ProjectPage } from "@/projects/ProjectPage";
import { ProjectsPage } from "@/projects/ProjectsPage";
import { ReferencePage } from "@/reference/ReferencePage";
import { ReportPage } from "@/report/ReportPage";
import { LeaderboardTab } from "@/sweep/LeaderboardTab";
import { SearchTab } from "@/sweep/SearchTab";
import { SweepPage } from "@/sweep/SweepPage";
import { AblationTab, FileTab, JobsTab } from "@/sweep/tabs";
import { SweepsPage } from "@/sweeps/SweepsPage";
import { TeamPage } from "@/team/TeamPage";
import { Loading } from "@/ui/feedback";
import { Crashed, NotFound } from "./dead-ends";
import { to } from "./links";
import { Shell } from "./Shell";

/** MLflow's client prints links into its own app, which keeps its routes in the fragment. */
function followMlflowLink() {
  const [link, run] = /^#\/experiments\/\d+(?:\/runs\/(\d+))?/.exec(location.hash) ?? [];
  return link ? replace(run ? to.job(Number(run)) : "/sweeps") : null;
}

// None may begin with /api, which is the scheduler's.
const pages: RouteObject[] = [
  { index: true, Component: HomePage, loader: followMlflowLink },
  { path: "sweeps", Component: SweepsPage },
  { path: "sweeps/new", Component: NewSweepPage },
  {
    path: "sweeps/:id",
    Component: SweepPage,
    children: [
      { index: true, Component: LeaderboardTab },
      { path: "ablation", Component: AblationTab },
      { path: "search", Component: SearchTab },
      { path: "jobs", Component: JobsTab },
      { path: "file", Component: FileTab },
    ],
  },
  {
    path: "jobs/:id",
    Component: JobPage,
    children: [
      { index: true, Component: OverviewTab },
      { path: "log", Component: LogTab },
      { path: "provenance", Component: ProvenanceTab },
      { path: "files", Component: FilesTab },
    ],
  },
  {
    path: "compare",
    Component: ComparePage,
    children: [
      { index: true, Component: SideBySideTab },
      { path: "dialogues", Component: DialoguesTab },
    ],
  },
  { path: "report", Component: ReportPage },
  { path: "projects", Component: ProjectsPage },
  { path: "projects/:name", Component: ProjectPage },
  { path: "datasets", Component: DatasetsPage },
  {
    path: "datasets/:name",
    Component: DatasetPage,
    children: [
      { index: true, Component: StandingsTab },
      { path: "description", Component: DescriptionTab },
    ],
  },
  { path: "cluster", Component: ClusterPage },
  { path: "team", Component: TeamPage },
  { path: "reference", Component: ReferencePage },
  { path: "*", Component: NotFound },
];

export const routes: RouteObject[] = [
  {
    Component: Shell,
    HydrateFallback: Loading,
    children: [{ ErrorBoundary: Crashed, children: pages }],
  },
];
