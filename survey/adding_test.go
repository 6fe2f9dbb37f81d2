package survey

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
)

func TestAFileAddsWhatItsEntriesWould(t *testing.T) {
	entries := []string{"0.77", "K(a,a+1)", "0.?", "S(b,b+c)"}
	want := studyOf(t, Study{}, 3, append([]string{"reach(2t)"}, entries...)...)
	for _, file := range []string{
		strings.Join(entries, "\n"),
		strings.Join(entries, ", "),
		"rule,note\n\"" + strings.Join(entries, "\",x\n\"") + "\",x\n",
		"| rule |\n| --- |\n| " + strings.Join(entries, " |\n| ") + " |\n",
	} {
		got := studyOf(t, Study{}, 3, "reach(2t)")
		err := got.AddFrom(t.Context(), strings.NewReader(file), 3)
		if err != nil || !reflect.DeepEqual(got.list.rules, want.list.rules) || !reflect.DeepEqual(got.list.letters, want.list.letters) {
			t.Errorf("%q gives the letters %v and the error %v, want %v", file, got.list.letters, err, want.list.letters)
		}
	}
}

func TestABadFileAddsNothing(t *testing.T) {
	for _, file := range []string{"", "# none\n", "K(a,a+1)\n0.7x\n"} {
		s := studyOf(t, Study{}, 3, "0.77")
		if err := s.AddFrom(t.Context(), strings.NewReader(file), 3); !errors.Is(err, kayles.ErrInvalid) || len(s.list.rules) != 1 || s.Letters() != nil {
			t.Errorf("%q gives %v, and leaves %d rules", file, err, len(s.list.rules))
		}
	}
}

func TestListingAndDealingRulesCanBeCancelled(t *testing.T) {
	s := studyOf(t, Study{Limit: 10}, 0, "0.??")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, shardErr := s.Shard(ctx, 1, 2)
	_, runErr := s.Run(ctx)
	for call, err := range map[string]error{
		"Shard": shardErr, "Run": runErr,
		"Add of a pattern": s.Add(ctx, "0.?????", 0),
		"Add of a family":  s.Add(ctx, "K(a,b)", 1000),
		"AddFrom":          s.AddFrom(ctx, strings.NewReader("0.77"), 0),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v", call, err)
		}
	}
}
