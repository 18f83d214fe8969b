import type { Board } from "../rules/board.ts";
import type { Access } from "../state/access.ts";
import type { Submission } from "../store/records.ts";
import {
  type ApiObject,
  clarificationObject,
  judgementObject,
  judgementTypes,
  languageObjects,
  organizationObject,
  problemObjects,
  submissionObject,
  teamObject,
} from "./objects.ts";
import { awardObjects } from "./standings.ts";

/** The submissions are fixed at the outset, so that a slow reader never gets a judgement without its submission. */
interface View {
  readonly access: Access;
  readonly board: () => Board;
  readonly submissions: readonly Submission[];
}

interface Collection {
  /** For the `access` endpoint. */
  readonly properties: string;
  objects(view: View): Iterable<ApiObject>;
}

export function viewOf(access: Access, board: () => Board): View {
  return { access, board, submissions: [...access.contest.submissions.values()] };
}

/** One at a time, so that a long list can be sent without being held, or holding up other requests. */
function* eachListed(
  { access, submissions }: View,
  describe: (access: Access, submission: Submission) => ApiObject | undefined,
) {
  for (const submission of submissions) {
    const object = access.lists(submission) && describe(access, submission);
    if (object) yield object;
  }
}

/** Each refers only to those before it. */
export const COLLECTIONS: ReadonlyMap<string, Collection> = new Map(
  Object.entries<Collection>({
    "judgement-types": { properties: "id name penalty solved", objects: judgementTypes },
    languages: {
      properties: "id name entry_point_required extensions",
      objects: ({ access }) => languageObjects(access),
    },
    problems: {
      properties: "id label name ordinal rgb time_limit test_data_count max_score",
      objects: ({ access }) => problemObjects(access),
    },
    groups: { properties: "id name", objects: () => [] },
    organizations: {
      properties: "id name",
      objects: ({ access: { teams } }) =>
        [...new Set(teams.flatMap(({ organization }) => organization || []))].map(organizationObject),
    },
    teams: {
      properties: "id label name organization_id hidden",
      objects: ({ access: { teams } }) => teams.map(teamObject),
    },
    submissions: {
      properties: "id language_id problem_id team_id time contest_time entry_point files",
      objects: (view) => eachListed(view, submissionObject),
    },
    judgements: {
      properties:
        "id submission_id judgement_type_id score start_time start_contest_time end_time end_contest_time max_run_time",
      objects: (view) => eachListed(view, judgementObject),
    },
    clarifications: {
      properties: "id from_team_id to_team_id reply_to_id problem_id text time contest_time",
      objects: ({ access: { contest, clarifications } }) =>
        clarifications.map((each) => clarificationObject(contest, each)),
    },
    awards: { properties: "id citation team_ids", objects: ({ access, board }) => awardObjects(access, board()) },
  }),
);
