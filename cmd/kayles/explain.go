package main

import (
	"github.com/kayles-go/kayles"
	"github.com/spf13/cobra"
)

func init() { register(explainCommand) }

func explainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain RULE",
		Short: "Say a rule in words",
		Long:  "Say a rule in words, with its name, its standard form, the rule that it dilates and a few moves.",
		Example: `  kayles explain 0.07
  kayles explain 'K(1,3)'`,
		Args: arguments("RULE"),
		RunE: func(_ *cobra.Command, args []string) error {
			game, err := kayles.Parse(args[0])
			if err != nil {
				return err
			}
			if !a.json {
				a.printf("%s", withTypedName(args[0], game.Explain()))
				return nil
			}
			form, shift := game.StandardForm()
			base, scale := game.Dilation()
			if scale == 1 { // both are left out
				base, scale = kayles.Game{}, 0
			}
			return a.printJSON(struct {
				Rule         kayles.Game `json:"rule"`
				Name         string      `json:"name,omitempty"`
				Code         string      `json:"code,omitempty"`
				StandardForm kayles.Game `json:"standard_form"`
				Shift        int64       `json:"shift"`
				Text         string      `json:"text"`
				Typed        string      `json:"typed"`
				Base         kayles.Game `json:"base,omitzero"`
				Scale        int64       `json:"scale,omitzero"`
			}{game, game.Name(), game.Code(), form, shift, game.Explain(), typedName(args[0]), base, scale})
		},
	}
	a.addJSON(cmd)
	return cmd
}
