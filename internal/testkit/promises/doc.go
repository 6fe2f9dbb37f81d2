// Package promises holds the tests of what all of the module's packages promise
// together. They cannot be the root package's tests, for "go mod tidy" fetches
// whatever those import into every program that imports the root.
package promises
