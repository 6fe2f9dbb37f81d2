package graphsearch

import (
	"math/bits"

	"github.com/kayles-go/kayles/internal/graph"
)

// A namer writes the key of a connected subgraph: its edges, with the vertices
// in an order that depends on the shape alone as far as that is cheap to arrange.
// The key spells out the whole graph, so equal keys always mean isomorphic
// graphs. Isomorphic graphs get equal keys if they are trees, and nearly always
// otherwise; when they do not, the search merely repeats some work.
type namer struct {
	vertices []vertex // by their numbers on the board
	members  []uint16 // those in the subgraph
	links    []link   // its edges, in both directions, by their first vertex

	order []uint16
	seen  [1 << seenBits]uint32 // the last round in which each colour's prefix was met
	round uint32
	key   []uint64
}

type link struct{ from, to uint16 }

type vertex struct {
	colour     uint64
	felt       uint64 // the colour as neighbours see it: 0 outside the core
	sum        uint64 // of what it feels in this round
	first, end int32  // its stretch of links
	degree     int16  // not counting the leaves that were peeled
	others     uint16 // the XOR of those neighbours: a leaf's parent
	place      int16  // in order, or -1
}

const (
	seenBits = 10 // see BenchmarkValue in package figure
	peeled   = -1 // in place of a degree
)

func newNamer(g graph.Graph) namer {
	n := g.Order()
	return namer{
		vertices: make([]vertex, n), members: make([]uint16, 0, n), links: make([]link, 2*g.Size()),
		order: make([]uint16, n+1), key: make([]uint64, (headerBits+n*(n+3)/2)/64+1),
	}
}

// load gives a namer the subgraph on a connected set.
func load[S set](n *namer, adjacent []S, piece S) {
	n.members = n.members[:0]
	links, end := n.links[:cap(n.links)], int32(0)
	for i := range len(piece) {
		for word := piece[i]; word != 0; word &= word - 1 {
			v, first, others := i<<6+bits.TrailingZeros64(word), end, uint16(0)
			for j := range len(piece) {
				for near := adjacent[v][j] & piece[j]; near != 0; near &= near - 1 {
					u := uint16(j<<6 + bits.TrailingZeros64(near))
					links[end] = link{uint16(v), u}
					others ^= u
					end++
				}
			}
			n.members = append(n.members, uint16(v))
			x := &n.vertices[v]
			x.first, x.end, x.others = first, end, others
			x.colour, x.degree, x.place = uint64(end-first), int16(end-first), -1
		}
	}
	n.links = links[:end]
}

func (n *namer) near(x *vertex) []link { return n.links[x.first:x.end] }

// withoutSpareLeaves keeps one leaf at each vertex of the set that was loaded. That
// leaves Arc-Kayles as it was, since the move that takes one strands the others.
func withoutSpareLeaves[S set](n *namer, piece S) S {
	var stems S
	for _, v := range n.members {
		if x := &n.vertices[v]; x.degree == 1 {
			stem := int(x.others)
			piece[v>>6] &^= stems[stem>>6] >> (stem & 63) & 1 << (v & 63)
			stems[stem>>6] |= 1 << (stem & 63)
		}
	}
	return piece
}

// name returns the key of the subgraph, valid until the next call, and whether its
// vertices pair off by colour, as they do in a mirrored graph.
func (n *namer) name() (key []uint64, paired bool) {
	n.spell(n.refine(n.peel()))
	var unpaired uint64
	for _, v := range n.members {
		unpaired ^= n.vertices[v].colour
	}
	return n.key, unpaired == 0
}

// peel strips leaves, layer by layer, folding each one's colour into its
// neighbour's. It returns the core that is left: the centre of a tree, or else the
// cycles and the paths between them.
func (n *namer) peel() (core []uint16) {
	vertices, list, listed := n.vertices, n.order[:cap(n.order)], 0
	for _, v := range n.members {
		list[listed] = v
		listed += oneIf(vertices[v].degree == 1)
	}
	for done := 0; done < listed && listed < len(n.members); {
		layer := list[done:listed]
		done = listed
		for _, v := range layer {
			leaf := &vertices[v]
			parent := &vertices[leaf.others]
			leaf.colour, leaf.felt, leaf.degree = graph.Mix(leaf.colour), 0, peeled
			parent.colour += leaf.colour
			parent.others ^= v
			parent.degree--
			list[listed] = leaf.others
			listed += oneIf(parent.degree == 1)
		}
	}
	listed = 0
	for _, v := range n.members {
		list[listed] = v
		listed += oneIf(vertices[v].degree != peeled)
	}
	for _, v := range list[:listed] {
		vertices[v].felt, vertices[v].sum = graph.Mix(^vertices[v].colour), 0
	}
	return list[:listed]
}

// refine mixes neighbours' colours into those of the core until that tells no
// more vertices apart, and returns the one with the greatest colour.
func (n *namer) refine(core []uint16) (root uint16) {
	vertices := n.vertices
	for before := 0; ; {
		for _, l := range n.links {
			vertices[l.from].sum += vertices[l.to].felt
		}
		n.round++
		distinct := 0
		for _, v := range core {
			x := &vertices[v]
			x.colour = graph.Mix(x.sum + x.felt<<7)
			x.felt, x.sum = x.colour, 0
			seen := &n.seen[x.colour>>(63-seenBits)%(1<<seenBits)]
			if *seen != n.round {
				distinct++
			}
			*seen = n.round
		}
		if distinct <= before || distinct >= len(core)-1 {
			break
		}
		before = distinct
	}
	root = core[0]
	for _, v := range core {
		if vertices[v].colour > vertices[root].colour {
			root = v
		}
	}
	return root
}

// spell numbers the vertices breadth first from root, siblings by colour. For each
// it writes a 1; then a bit for each vertex that is waiting, set if the two are
// joined; then a 0 for each new vertex that it adds.
func (n *namer) spell(root uint16) {
	clear(n.key)
	key, vertices, order := n.key[:cap(n.key)], n.vertices, n.order[:cap(n.order)]
	order[0], vertices[root].place = root, 0
	start, met := uint(headerBits), 1
	for at := 0; at < met; at++ {
		first := met
		for _, l := range n.near(&vertices[order[at]]) {
			x := &vertices[l.to]
			place := int(x.place)
			bit := start + uint((place-at)*oneIf(place > at)) // a neighbour that is not waiting sets the leading 1
			key[bit/64] |= 1 << (bit % 64)
			fresh := oneIf(place < 0)
			order[met], x.place = l.to, int16(place+fresh*(met+1))
			met += fresh
		}
		for i := first + 1; i < met; i++ {
			for j := i; j > first && vertices[order[j-1]].colour > vertices[order[j]].colour; j-- {
				order[j-1], order[j] = order[j], order[j-1]
				vertices[order[j-1]].place--
				vertices[order[j]].place++
			}
		}
		start += uint(met - at)
	}
	n.key = key[:(start+63)/64]
	n.key[0] |= header(len(n.key), pieceKey)
}

// oneIf lets a loop keep an element without a branch, which would often be mispredicted.
func oneIf(keep bool) int {
	if keep {
		return 1
	}
	return 0
}
