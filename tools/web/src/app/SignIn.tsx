// What stands before the app: signing in, and the first user's choice of a password.
import "./SignIn.css";

import type { ComponentChildren } from "preact";

import { api, type Api, bodyOf } from "../api/client.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, Form } from "../components/forms.tsx";
import { usePageTitle } from "../components/layout.tsx";
import { Problem } from "../components/states.tsx";
import { PasswordForm } from "../settings/PasswordForm.tsx";
import { isDemo } from "./DemoNotice.tsx";
import { Logo } from "./Logo.tsx";
import { useSession } from "./session.ts";

function Gate({ title, children }: { title: string; children: ComponentChildren }) {
  usePageTitle(title);
  return (
    <main class="gate">
      <Logo />
      <div class="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

interface Props {
  name?: string;
  onSignIn: (session: Api["Session"]) => void;
}

function SignInForm({ name: known, onSignIn }: Props) {
  const signIn = async (field: (name: string) => string) => {
    const body = { name: field("name").trim(), password: field("password") };
    onSignIn(await bodyOf(api.POST("/api/session", { body })));
  };
  return (
    <Form submit="Sign in" onSubmit={signIn}>
      <Field label="Name">
        <input
          name="name"
          autocomplete="username"
          defaultValue={known}
          required
          autofocus={!known}
        />
      </Field>
      <Field label="Password">
        <input
          name="password"
          type="password"
          autocomplete="current-password"
          required
          autofocus={!!known}
        />
      </Field>
    </Form>
  );
}

export function SignIn({ problem, onSignIn }: Props & { problem: string | undefined }) {
  return (
    <Gate title="Sign in">
      <Problem message={problem} />
      {isDemo && <p>The demo needs no password: open the link in its terminal.</p>}
      <SignInForm onSignIn={onSignIn} />
      <p class="soft">
        No account, or a forgotten password? Ask an admin. To set up a new workspace, open the link
        that <code class="nowrap">clotscan serve</code> printed.
      </p>
    </Gate>
  );
}

export function SignInAgain(props: Props) {
  return (
    <Dialog title="You were signed out" opaque>
      <p>Sign in again to go on where you were. Nothing that you entered is lost.</p>
      <SignInForm {...props} />
    </Dialog>
  );
}

export function FirstPassword({ onSet }: { onSet: () => Promise<void> }) {
  const { user } = useSession();
  return (
    <Gate title="Welcome">
      <p>
        The link works only once. Choose a password, and from now on sign in as{" "}
        <strong>{user.name}</strong>.
      </p>
      <PasswordForm onSet={onSet} />
    </Gate>
  );
}
