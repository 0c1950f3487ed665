CREATE TABLE `attempts` (
	`run_id` text NOT NULL,
	`task` text NOT NULL,
	`repeat` integer NOT NULL,
	`attempt` integer NOT NULL,
	`sha256` text NOT NULL,
	`size` integer NOT NULL,
	`is_last` integer NOT NULL,
	`claim` text,
	`uploaded` integer DEFAULT false NOT NULL,
	`generation` integer DEFAULT 0 NOT NULL,
	`removed` text,
	PRIMARY KEY(`run_id`, `task`, `repeat`, `attempt`)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attempts_digest` ON `attempts` (`run_id`,`sha256`);--> statement-breakpoint
CREATE INDEX `attempts_awaited` ON `attempts` (`run_id`) WHERE uploaded = 0;--> statement-breakpoint
CREATE TABLE `board_state` (
	`id` integer PRIMARY KEY NOT NULL,
	`version` text NOT NULL,
	`hooked_version` text,
	`hooked_at` text
);
--> statement-breakpoint
CREATE TABLE `charges` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`submitter_id` text NOT NULL,
	`address` text NOT NULL,
	`amount` integer NOT NULL,
	`at` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `charges_submitter` ON `charges` (`submitter_id`,`kind`);--> statement-breakpoint
CREATE INDEX `charges_address` ON `charges` (`address`,`kind`);--> statement-breakpoint
CREATE INDEX `charges_at` ON `charges` (`at`);--> statement-breakpoint
CREATE TABLE `entries` (
	`id` text PRIMARY KEY NOT NULL,
	`suite` text NOT NULL,
	`submitter_id` text NOT NULL,
	`configuration_digest` text NOT NULL,
	`heading` text NOT NULL,
	`version` integer DEFAULT 0 NOT NULL,
	`built_version` integer DEFAULT 0 NOT NULL,
	`summary` text,
	`task_means` text,
	`pooled_runs` text,
	`configuration` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `entries_suite` ON `entries` (`suite`);--> statement-breakpoint
CREATE INDEX `entries_configuration` ON `entries` (`configuration_digest`);--> statement-breakpoint
CREATE INDEX `entries_submitter` ON `entries` (`submitter_id`);--> statement-breakpoint
CREATE INDEX `entries_stale` ON `entries` (`id`) WHERE built_version < version;--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` text NOT NULL,
	`type` text NOT NULL,
	`actor` text NOT NULL,
	`by_operator` integer DEFAULT false NOT NULL,
	`run_id` text,
	`message` text NOT NULL,
	`reason` text
);
--> statement-breakpoint
CREATE TABLE `grades` (
	`run_id` text NOT NULL,
	`task` text NOT NULL,
	`repeat` integer NOT NULL,
	`generation` integer NOT NULL,
	`validator` text NOT NULL,
	`summary` text NOT NULL,
	`object_key` text NOT NULL,
	`graded_at` text NOT NULL,
	PRIMARY KEY(`run_id`, `task`, `repeat`, `generation`)
);
--> statement-breakpoint
CREATE TABLE `keys` (
	`key` text PRIMARY KEY NOT NULL,
	`submitter_id` text NOT NULL,
	`added_at` text NOT NULL,
	`revoked_at` text
);
--> statement-breakpoint
CREATE INDEX `keys_submitter` ON `keys` (`submitter_id`);--> statement-breakpoint
CREATE TABLE `models` (
	`id` text PRIMARY KEY NOT NULL,
	`aliases` text NOT NULL,
	`price` text
);
--> statement-breakpoint
CREATE TABLE `names` (
	`skeleton` text PRIMARY KEY NOT NULL,
	`submitter_id` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`sequence` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`entry_id` text NOT NULL,
	`submitter_id` text NOT NULL,
	`status` text NOT NULL,
	`problem` text,
	`planned_trials` integer NOT NULL,
	`not_pooled` text NOT NULL,
	`withdrawn` text,
	`hidden` text,
	`created_at` text NOT NULL,
	`expires_at` text,
	`submitted_at` text,
	`statement_digest` text,
	`claimed_score` real,
	`purged` integer DEFAULT false NOT NULL,
	`generation` integer DEFAULT 1 NOT NULL,
	`scope` text,
	`wake_at` text,
	`tries` integer DEFAULT 0 NOT NULL,
	`solo` integer DEFAULT 0 NOT NULL,
	`next_result` text,
	`result` text,
	`seed` text NOT NULL,
	`ticket` text,
	`plan` text NOT NULL,
	`harness_url` text,
	`environments` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_entry` ON `runs` (`entry_id`);--> statement-breakpoint
CREATE INDEX `runs_submitter` ON `runs` (`submitter_id`);--> statement-breakpoint
CREATE INDEX `runs_status` ON `runs` (`status`,`purged`);--> statement-breakpoint
CREATE INDEX `runs_wake` ON `runs` (`wake_at`);--> statement-breakpoint
CREATE TABLE `submitters` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text,
	`github_id` text,
	`repository` text,
	`approved` integer DEFAULT false NOT NULL,
	`application` text,
	`banned` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `submitters_github_id` ON `submitters` (`github_id`);