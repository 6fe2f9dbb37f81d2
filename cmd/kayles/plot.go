package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kayles-go/kayles/picture"
	"github.com/kayles-go/kayles/survey"
	"github.com/spf13/cobra"
)

func init() { register(plotCommand) }

// plotFlags are the flags of the plot command.
type plotFlags struct {
	work          budget
	kind          *choiceFlag
	maxSize       sizeFlag
	out, merge    string
	title         string
	width, height inchesFlag
}

func plotCommand(a *app) *cobra.Command {
	f := plotFlags{kind: oneOf("values", "folded", "map")}
	cmd := &cobra.Command{
		Use:   "plot RULE N -o FILE",
		Short: "Draw a game's values, or a family's periods, as SVG or PNG",
		Long: `Draw heaps 0 to N of a game. The name of FILE ends in .svg or .png. The kinds are:

  values  value against heap, with the preperiod and the rare heaps marked
  folded  the table of values, a period a row, with its exceptions picked out
  map     the periods of a pattern with two question marks, each sought up to heap N;
          this is the default for a pattern`,
		Example: `  kayles plot 0.16 1e6 -o values.png
  kayles plot kayles 107 --kind folded -o table.svg
  kayles plot 'S(?,?)' 1000 --max 16 -o map.svg`,
		Args: arguments("RULE", "N"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !cmd.Flags().Changed("kind") && strings.Contains(args[0], "?") {
				f.kind.chosen = "map"
			}
			if err := f.check(); err != nil {
				return err
			}
			ctx, cancel := f.work.start(cmd.Context())
			defer cancel()
			p, err := a.makePicture(ctx, args, &f)
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("title") {
				p.Title = f.title
			} else if f.kind.chosen != "map" {
				p.Title = withTypedName(args[0], p.Title)
			}
			p.Width, p.Height = cmp.Or(float64(f.width), p.Width), cmp.Or(float64(f.height), p.Height)
			return p.Save(f.out)
		},
	}
	flags := cmd.Flags()
	flags.VarP((*fileFlag)(&f.out), "out", "o", "write the picture to `FILE`, replacing any that is there")
	flags.Var(f.kind, "kind", "what to draw")
	flags.Var(&f.maxSize, "max", "in a map, let the sizes of K(?,?) and the like run up to `M`")
	flags.Var((*fileFlag)(&f.merge), "merge", "take a map's rows from `FILE`, the CSV or JSON of its survey with limit N")
	flags.StringVar(&f.title, "title", "", "head the picture with `TEXT`, which may be empty")
	flags.Var(&f.width, "width", "make it `INCHES` wide, from 2 to 20")
	flags.Var(&f.height, "height", "make it `INCHES` high")
	f.work.addTimeout(cmd, 0)
	return cmd
}

// check refuses before the work what would otherwise fail after it.
func (f *plotFlags) check() error {
	extension := strings.ToLower(filepath.Ext(f.out))
	switch info, err := os.Stat(filepath.Dir(f.out)); {
	case f.out == "":
		return invalidf("-o FILE is missing; name a file that ends in .svg or .png")
	case extension != ".svg" && extension != ".png":
		return invalidf("%s must end in .svg or .png", quote(f.out))
	case errors.Is(err, fs.ErrNotExist), err == nil && !info.IsDir():
		return invalidf("cannot write %s: its directory does not exist", quote(f.out))
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", quote(f.out), err)
	case f.kind.chosen != "map" && (f.maxSize != 0 || f.merge != ""):
		return invalidf("--max and --merge belong to a map, which needs a pattern such as 'K(?,?)'")
	}
	return nil
}

func (a *app) makePicture(ctx context.Context, args []string, f *plotFlags) (*picture.Picture, error) {
	if f.kind.chosen == "map" {
		return a.makeMap(ctx, args, f)
	}
	game, last, err := parseRuleAndSize(args)
	switch {
	case err != nil:
		return nil, err
	case f.kind.chosen == "folded":
		return picture.Folded(ctx, game, last, a.settings()...)
	}
	return picture.Values(ctx, game, last, a.settings()...)
}

func (a *app) makeMap(ctx context.Context, args []string, f *plotFlags) (*picture.Picture, error) {
	limit, err := parseSize("N", args[1])
	switch {
	case err != nil:
		return nil, err
	case limit == 0:
		return nil, invalidf("N is 0, but a map needs heaps in which to find periods; try 1e4")
	case strings.Count(args[0], "?") != 2:
		return nil, invalidf("a map needs a pattern with two question marks, such as 'K(?,?)', but got %s", quote(args[0]))
	case f.maxSize > picture.MaxMapSide:
		return nil, limitf("--max %d is past the longest side of a map, %d", f.maxSize, picture.MaxMapSide)
	}
	s := survey.Survey{Limit: limit}
	if s.Rules, err = survey.Expand(args[0], int64(f.maxSize)); err != nil {
		return nil, err
	}
	var rows []survey.Row
	if f.merge != "" {
		rows, err = readInput(ctx, a, f.merge, s.Merge)
	} else {
		rows, err = s.Run(ctx, a.settings()...)
	}
	if err != nil {
		return nil, err
	}
	return picture.Map(rows)
}

// An inchesFlag is the side of a picture, or 0 for its own choice.
type inchesFlag float64

func (f *inchesFlag) String() string { return "" }
func (f *inchesFlag) Type() string   { return "inches" }

func (f *inchesFlag) Set(text string) error {
	inches, ok := parseAmount(strings.TrimSuffix(strings.TrimSpace(text), "in"))
	if !ok || inches < 2 || inches > 20 {
		return invalidf("%s is not a number of inches from 2 to 20", quote(text))
	}
	*f = inchesFlag(inches)
	return nil
}
