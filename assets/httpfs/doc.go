// Package httpfs mounts files from a web server. It is apart from vfs so that
// only the programs that use it link net/http. It works in browsers too, where
// another origin must allow the requests with CORS.
//
//   - Fetch each file when it is loaded: [Dir].
//   - Fetch one archive now, such as "sortie pack" writes: [Zip].
//   - Change the timeouts, the size limit or the client: [Options].
//
// HTTP cannot list a folder. So in a [Dir] a name must have the server's letter
// case, and listings and scans find nothing. A [Zip] has neither limit.
//
// Every call waits for the server. To keep drawing meanwhile, load with assets.Preload.
package httpfs
