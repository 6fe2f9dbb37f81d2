package main

import "github.com/spf13/cobra"

// reconcileFormat makes --json and --format json one, and refuses --json with another format.
func (a *app) reconcileFormat(cmd *cobra.Command, format *choiceFlag) error {
	if a.json && cmd.Flags().Changed("format") && format.chosen != "json" {
		return invalidf("--json contradicts --format %s; give one of them", format)
	}
	a.json = a.json || format.chosen == "json"
	if a.json {
		format.chosen = "json"
	}
	return nil
}
