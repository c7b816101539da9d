// GPIO chips for the real lgpio to talk to, on a kernel that has none. Load it with LD_PRELOAD.
// A file $CHIPS/gpiochipN, which holds a label, then stands for /dev/gpiochipN.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CHIPS = 32, LINES = 54 };
static struct line { ino_t pipe; int events; int level; __u64 flags; } lines[CHIPS][LINES];
static ino_t chips[CHIPS];

static ino_t inode(int fd) {
    struct stat facts;
    return fstat(fd, &facts) ? (ino_t)-1 : facts.st_ino;
}

int open(const char *path, int flags, ...) {
    int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, "open");
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int), number;
    va_end(rest);
    if (sscanf(path, "/dev/gpiochip%d", &number) != 1) return real(path, flags, mode);
    char file[4096];
    snprintf(file, sizeof file, "%s/gpiochip%d", getenv("CHIPS"), number);
    int fd = real(file, flags, mode);
    if (fd >= 0) chips[number] = inode(fd);
    return fd;
}

static int claim(struct line *line, struct gpio_v2_line_request *request) {
    int ends[2];
    if (pipe(ends)) return -1;
    *line = (struct line){inode(ends[0]), ends[1], 0, request->config.flags};
    line->level = line->flags & GPIO_V2_LINE_FLAG_OUTPUT ? request->config.attrs[0].attr.values & 1
                                                         : !!(line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
    request->fd = ends[0];
    return 0;
}

static int ask_chip(int chip, int fd, unsigned question, void *data) {
    if (question == GPIO_GET_CHIPINFO_IOCTL) {
        struct gpiochip_info *info = memset(data, 0, sizeof *info);
        snprintf(info->name, sizeof info->name, "gpiochip%d", chip);
        info->lines = LINES;
        return pread(fd, info->label, sizeof info->label - 1, 0) < 0 ? -1 : 0;
    }
    if (question == GPIO_V2_GET_LINEINFO_IOCTL) {
        struct gpio_v2_line_info *info = data;
        info->flags = lines[chip][info->offset].flags ?: GPIO_V2_LINE_FLAG_INPUT;
        return 0;
    }
    if (question == GPIO_V2_GET_LINE_IOCTL) {
        struct gpio_v2_line_request *request = data;
        return claim(&lines[chip][request->offsets[0]], request);
    }
    errno = EINVAL;
    return -1;
}

int ioctl(int fd, unsigned long question, ...) {
    va_list rest;
    va_start(rest, question);
    void *data = va_arg(rest, void *);
    va_end(rest);
    ino_t file = _IOC_TYPE(question) == _IOC_TYPE(GPIO_GET_CHIPINFO_IOCTL) ? inode(fd) : (ino_t)-1;
    for (int chip = 0; chip < CHIPS; chip++) {
        if (chips[chip] == file) return ask_chip(chip, fd, question, data);
        for (struct line *line = lines[chip]; line < lines[chip] + LINES; line++) {
            if (line->pipe != file) continue;
            struct gpio_v2_line_values *values = data;
            if ((unsigned)question == GPIO_V2_LINE_SET_VALUES_IOCTL) line->level = values->bits & 1;
            else values->bits = line->level;
            return 0;
        }
    }
    return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(fd, question, data);
}

// The wires' side, for a test to call.

int pretend_level(int chip, int offset) { return lines[chip][offset].level; }

int pretend_edge(int chip, int offset, int level) {
    struct line *line = &lines[chip][offset];
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct gpio_v2_line_event event = {
        .timestamp_ns = now.tv_sec * 1000000000ull + now.tv_nsec,
        .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = offset,
    };
    line->level = level;
    return line->pipe && write(line->events, &event, sizeof event) == sizeof event;
}
