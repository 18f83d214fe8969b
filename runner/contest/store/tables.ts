export const STORE_VERSION = 1;

/** Sources and gradings have tables of their own, so that start-up reads neither. */
export const TABLES = `
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE accounts (
  username TEXT PRIMARY KEY, role TEXT NOT NULL, name TEXT NOT NULL, organization TEXT NOT NULL,
  location TEXT NOT NULL, passwordHash TEXT NOT NULL, disqualified INTEGER NOT NULL
) STRICT;
CREATE TABLE sessions (tokenHash TEXT PRIMARY KEY, username TEXT NOT NULL, time INTEGER NOT NULL) STRICT;
CREATE INDEX sessionsByUser ON sessions (username, time);
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY, team TEXT NOT NULL, problem TEXT NOT NULL, language TEXT NOT NULL, fileName TEXT NOT NULL,
  time INTEGER NOT NULL, judgement INTEGER
) STRICT;
CREATE TABLE sources (submission INTEGER PRIMARY KEY REFERENCES submissions, bytes BLOB NOT NULL) STRICT;
CREATE TABLE rejudges (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, reason TEXT NOT NULL, state TEXT NOT NULL) STRICT;
CREATE TABLE judgements (
  id INTEGER PRIMARY KEY, submission INTEGER NOT NULL REFERENCES submissions, rejudge INTEGER REFERENCES rejudges,
  queued INTEGER NOT NULL, result TEXT
) STRICT;
CREATE INDEX judgementsBySubmission ON judgements (submission);
CREATE INDEX judgementsByRejudge ON judgements (rejudge) WHERE rejudge IS NOT NULL;
CREATE TABLE gradings (judgement INTEGER PRIMARY KEY REFERENCES judgements, grading TEXT NOT NULL) STRICT;
CREATE TABLE clarifications (
  id INTEGER PRIMARY KEY, "from" TEXT, "to" TEXT, replyTo INTEGER, problem TEXT, text TEXT NOT NULL,
  time INTEGER NOT NULL
) STRICT;
CREATE TABLE balloons (team TEXT NOT NULL, problem TEXT NOT NULL, PRIMARY KEY (team, problem)) STRICT;
PRAGMA user_version = ${STORE_VERSION};
`;
