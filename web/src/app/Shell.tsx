import { useMutation } from "@tanstack/react-query";
import {
  BookOpen,
  Columns2,
  Database,
  Folder,
  House,
  LogOut,
  Menu,
  Plus,
  Server,
  SlidersHorizontal,
  Users,
} from "lucide-react";
import { useState } from "react";
import { Link, NavLink, Outlet, ScrollRestoration, useLocation } from "react-router";
import { ButtonLink, IconButton } from "@/ui/Button";
import { Problem } from "@/ui/feedback";
import { Segments } from "@/ui/inputs";
import { to } from "./links";
import { signOut, useCaller } from "./session";
import { applyTheme, savedTheme, type Theme, themes } from "./theme";
import "./Shell.css";

const sections = [
  ["Home", "/", House],
  ["Sweeps", "/sweeps", SlidersHorizontal],
  ["Projects", "/projects", Folder],
  ["Datasets", "/datasets", Database],
  ["Compare", "/compare", Columns2],
  ["Cluster", "/cluster", Server],
  ["Team", "/team", Users],
  ["API", "/reference", BookOpen],
] as const;

export function Shell() {
  const { mayWrite } = useCaller();
  // On a narrow screen the menu folds away, and does so again on going anywhere.
  const { key } = useLocation();
  const [openAt, setOpenAt] = useState<string>();
  const isOpen = openAt === key;
  return (
    <div className="shell">
      <header className="sidebar" data-open={isOpen}>
        <a className="skip button" href="#content">
          Skip to the content
        </a>
        <div className="row">
          <Link className="brand row" to="/">
            <img src="/icon.svg" alt="" width="22" height="22" /> emosweep
          </Link>
          <IconButton
            className="menu push"
            icon={Menu}
            label="Menu"
            aria-expanded={isOpen}
            onClick={() => setOpenAt(isOpen ? undefined : key)}
          />
        </div>
        {mayWrite && (
          <ButtonLink to={to.newSweep()} icon={Plus} tone="primary">
            New sweep
          </ButtonLink>
        )}
        <nav aria-label="Main">
          {sections.map(([name, address, Icon]) => (
            <NavLink key={name} to={address}>
              <Icon /> {name}
            </NavLink>
          ))}
        </nav>
        <Account />
      </header>
      <main id="content" tabIndex={-1}>
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}

function Account() {
  const { name, role } = useCaller();
  const [theme, setTheme] = useState(savedTheme);
  const leave = useMutation({ mutationFn: signOut });
  const choose = (chosen: Theme) => {
    applyTheme(chosen);
    setTheme(chosen);
  };
  return (
    <div className="account stack tight">
      <Segments label="Theme" options={themes} value={theme} onChange={choose} />
      <div className="row tight">
        <strong>{name}</strong>
        <span className="hint">{role}</span>
        <IconButton
          className="push"
          icon={LogOut}
          label="Sign out"
          onClick={() => leave.mutate()}
        />
      </div>
      <Problem error={leave.error} />
    </div>
  );
}
