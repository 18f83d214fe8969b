// Buffered frames: a 32-bit tag, a 32-bit length, then that many bytes.
// Large data is streamed, because a run's peak memory starts from the launcher's own.
#include "launcher.h"
#include <sys/sendfile.h>

static char in[1 << 16], out[1 << 16];
static size_t in_start, in_end, out_end;

static int write_all(int file, const char *data, size_t bytes) {
  for (ssize_t written; bytes > 0; data += written, bytes -= written)
    if ((written = write(file, data, bytes)) < 0) return -1;
  return 0;
}

int replies_held(void) { return out_end > 0; }

void flush_replies(void) {
  if (write_all(WIRE, out, out_end) < 0) leave();
  out_end = 0;
}

// Replies are held back while more requests are waiting, which saves waking Node for each.
static size_t available(size_t wanted) {
  if (in_start == in_end) {
    flush_replies();
    forget_ruleset();
    ssize_t got = read(WIRE, in, sizeof in);
    if (got <= 0) leave();
    in_start = 0;
    in_end = got;
  }
  return wanted < in_end - in_start ? wanted : in_end - in_start;
}

void receive(void *into, size_t bytes) {
  for (size_t done = 0, part; done < bytes; done += part, in_start += part) {
    part = available(bytes - done);
    memcpy((char *)into + done, in + in_start, part);
  }
}

int receive_into(int file, size_t bytes) {
  int result = 0;
  for (size_t part; bytes > 0; bytes -= part, in_start += part) {
    part = available(bytes);
    result |= write_all(file, in + in_start, part);
  }
  return result;
}

static char *reserve(size_t bytes) {
  if (out_end + bytes > sizeof out) flush_replies();
  out_end += bytes;
  return out + out_end - bytes;
}

static void begin(u32 tag, u32 bytes) { memcpy(reserve(8), (u32[]){tag, bytes}, 8); }

void reply(u32 tag, const void *data, u32 bytes) {
  begin(tag, bytes);
  memcpy(reserve(bytes), data, bytes);
}

void reply_from(u32 tag, int file, u32 bytes) {
  begin(tag, bytes);
  for (u32 done = 0, part; done < bytes; done += part) {
    part = bytes - done < sizeof out ? bytes - done : sizeof out;
    if (pread(file, reserve(part), part, done) != (ssize_t)part) leave();
  }
}

int copy_file(int to, int from) {
  off_t offset = 0;
  ssize_t sent;
  while ((sent = sendfile(to, from, &offset, 1 << 30)) > 0) {}
  return sent;
}
