// Sets the user's own password.
import { api, bodyOf } from "../api/client.ts";
import { useSession } from "../app/session.ts";
import { Field, type FieldReader, Form } from "../components/forms.tsx";

export function NewPassword({
  label,
  name = "password",
  required = true,
}: {
  label: string;
  name?: string;
  required?: boolean;
}) {
  return (
    <Field label={label} hint={name === "password" && "At least 12 characters."}>
      <input
        name={name}
        type="password"
        autocomplete="new-password"
        minLength={12}
        required={required}
      />
    </Field>
  );
}

/** Tells a password manager whose password it is. */
export function Owner({ name }: { name: string }) {
  return <input hidden readOnly autocomplete="username" defaultValue={name} />;
}

export function PasswordForm({ onSet }: { onSet?: () => Promise<void> }) {
  const { user } = useSession();
  const set = async (field: FieldReader) => {
    if (field("password") !== field("again")) throw new Error("The two new passwords differ.");
    const body = { current: field("current") || undefined, password: field("password") };
    await bodyOf(api.PUT("/api/session/password", { body }));
    await onSet?.();
  };
  return (
    <Form submit="Set the password" done="Your password is set." reset onSubmit={set}>
      <Owner name={user.name} />
      {user.has_password && (
        <Field label="Current password">
          <input name="current" type="password" autocomplete="current-password" required />
        </Field>
      )}
      <NewPassword label="New password" />
      <NewPassword label="The same again" name="again" />
    </Form>
  );
}
