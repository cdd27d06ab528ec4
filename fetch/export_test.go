package fetch

// NewTransport lets a test give the real settings a dialer that needs no socket.
var NewTransport = newTransport
