import { useRouteError } from "react-router";
import { Button, ButtonLink } from "@/ui/Button";
import { Empty, Notice } from "@/ui/feedback";
import { Page } from "@/ui/Page";

export function NotFound() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address">
        <ButtonLink to="/">Go home</ButtonLink>
      </Empty>
    </Page>
  );
}

export function Crashed() {
  const error = useRouteError();
  return (
    <Page
      title="This page could not be shown"
      actions={<Button onClick={() => location.reload()}>Reload</Button>}
    >
      <Notice tone="bad">{String(error)}</Notice>
    </Page>
  );
}
