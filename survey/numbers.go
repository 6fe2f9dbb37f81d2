package survey

import (
	"strconv"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// A Number is one record's entry in a column.
type Number struct {
	Value int64 `json:"value"`
	// Status is Proved if the entry is final, and Unknown if there is none. It is Apparent
	// for a period that is not proved, and for the order of a partial quotient.
	Status kayles.Status `json:"status"`
}

// Numbers returns the entry of each record in one of the study's columns of numbers.
func (s Study) Numbers(records []Record, column string) ([]Number, error) {
	c, err := s.column(column)
	if err != nil {
		return nil, err
	}
	if c.kind != numberCell {
		return nil, fault.Invalidf("the column %s does not hold numbers", c.name)
	}
	numbers := make([]Number, len(records))
	for i := range records {
		cell, status := c.entry(&records[i])
		value, err := strconv.ParseInt(cell, 10, 64)
		if err != nil && status != kayles.Unknown {
			return nil, fault.Limitf("the %s of %s, %s, is past the largest number", c.name, records[i].label(), cell)
		}
		numbers[i] = Number{value, status}
	}
	return numbers, nil
}

// entry returns a record's cell, and its status as a Number has it.
func (c column) entry(r *Record) (string, kayles.Status) {
	switch cell := c.write(r); {
	case cell == "":
		return cell, kayles.Unknown
	case c.guessed && r.Status != kayles.Proved:
		return cell, kayles.Apparent
	default:
		return cell, kayles.Proved
	}
}

func (s Study) column(name string) (column, error) {
	if err := s.check(); err != nil {
		return column{}, err
	}
	all, err := s.columns()
	c, found := findColumn(all, columnName(name))
	if err == nil && !found {
		err = fault.Invalidf("%s is not among the survey's columns: %s", fault.Quote(name), namesOf(all, ", "))
	}
	return c, err
}
