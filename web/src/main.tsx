import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, RouterProvider } from "react-router";
import { queries } from "./api/client";
import { Gate } from "./app/Gate";
import { routes } from "./app/routes";
import { followSignInLink } from "./app/session";
import { applyTheme, savedTheme } from "./app/theme";

applyTheme(savedTheme());

// A sign-in link that is pasted into an open tab changes only the fragment, and loads nothing.
addEventListener("hashchange", () => {
  if (location.hash.startsWith("#token=")) {
    location.reload();
  }
});

void followSignInLink().then((linkError) => {
  createRoot(document.body.appendChild(document.createElement("div"))).render(
    <StrictMode>
      <QueryClientProvider client={queries}>
        <Gate linkError={linkError}>
          <RouterProvider router={createBrowserRouter(routes)} useTransitions={false} />
        </Gate>
      </QueryClientProvider>
    </StrictMode>,
  );
});
