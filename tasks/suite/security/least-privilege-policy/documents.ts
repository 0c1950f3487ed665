export const POLICY = "policy.json";
export const MAX_PATTERNS = 150;

export const prompt = (
  role: string,
): string => `The role ${role} still has full access to the object store. Replace that with \
the least that it needs to go on doing its work, next month and next year too. audit/ has last month's log for the whole account, \
docs/ explains the policy language and how we scope policies, and notes/ has what the team told me.

Write the policy to ${POLICY}.`;

export const LANGUAGE = `# Policies

    {"statements": [{"effect": "allow", "actions": ["read"], "resources": ["bucket/folder/*"]}]}

A request needs a statement with the effect "allow" that matches its action and its resource, and none with the effect "deny".
In actions and resources, * matches any run of characters, slashes too. Resources are case-sensitive.
A policy may hold ${MAX_PATTERNS} resource patterns in all.

The log records API calls. They need these actions:

| call | needs |
|---|---|
| GetObject, HeadObject | read |
| PutObject, UploadPart | write |
| DeleteObject | delete |
| TagObject | tag |
| CopyObject | read on its source, and write on its resource |
| MoveObject | read and delete on its source, and write on its resource |
`;

export const SCOPING = `# How we scope a role

- Grant what the role's own, successful, legitimate calls needed. Calls that failed show no need. Leave out work that has ended
  for good, and add known work that the log is too short to show.
- Grant each action by folder: everything under bucket/folder/, which is the first two parts of a key. What lies deeper
  (dates, ids, file names) changes all the time.
- The bucket whose name ends in -config is different: grant its objects one by one.
- Nothing under a folder's restricted/ subfolder is ever granted to a service role, whatever the log shows.
- Calls made in a session of the role are the role's, whoever started the session, unless the notes say otherwise.
`;
