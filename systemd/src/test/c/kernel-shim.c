// Stands in for a Pi's GPIO, SPI and I2C devices, below the C library. It keeps the kernel's rules, and passes each
// call on to the chip models that listen at SHIM_SOCKET. ShimmedKernel.java is the other end.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <linux/i2c-dev.h>
#include <linux/spi/spidev.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MAX_FILES 1024
#define SPIDEV_BUFFER 4096
#define DMA_ALIGNMENT 128

enum request { OUTPUT, INPUT, SET, GET, SPI_MODE, SPI, I2C_WRITE, I2C_READ };

static struct device {
    enum { PLAIN, CHIP, LINE, SPIDEV, I2CDEV } kind;
    int place;  // A pin, or a bus times 256 plus a chip select or an address.
    int mode;
} devices[MAX_FILES];

static int starts(const char *path, const char *prefix) { return strncmp(path, prefix, strlen(prefix)) == 0; }

static const char *redirect(const char *path) {
    static __thread char moved[4096];
    if (starts(path, "/dev/gpiochip") || starts(path, "/dev/spidev") || starts(path, "/dev/i2c-")) return "/dev/null";
    if (!starts(path, "/sys/bus/") && strcmp(path, "/proc/cpuinfo") && strcmp(path, "/dev")) return path;
    snprintf(moved, sizeof moved, "%s%s", getenv("SHIM_FILES"), path);
    return moved;
}

static int dial(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    strncpy(address.sun_path, getenv("SHIM_SOCKET"), sizeof address.sun_path - 1);
    int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(line, (struct sockaddr *)&address, sizeof address) < 0) abort();
    return line;
}

// Sends `length` bytes, which the answer then replaces. `detail` is a count of frames, or the edges that are wanted.
static int ask_on(int line, int request, int place, int value, int detail, void *bytes, int length) {
    int32_t head[] = {request, place, value, detail, length}, status = -1;
    send(line, head, sizeof head, 0);
    if (length) send(line, bytes, length, 0);
    recv(line, &status, sizeof status, MSG_WAITALL);
    if (length) recv(line, bytes, length, MSG_WAITALL);
    if (status < 0) errno = EIO;
    return status;
}

static int ask(int request, int place, int value, int detail, void *bytes, int length) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int line = -1;
    pthread_mutex_lock(&lock);
    if (line < 0) line = dial();
    int status = ask_on(line, request, place, value, detail, bytes, length);
    pthread_mutex_unlock(&lock);
    return status;
}

static int fail(int code) {
    errno = code;
    return -1;
}

static int gpio_chip(uint32_t request, void *argument) {
    if (request == GPIO_GET_CHIPINFO_IOCTL) {
        *(struct gpiochip_info *)argument = (struct gpiochip_info){"gpiochip0", "pinctrl-rp1", 54};
    } else if (request == GPIO_GET_LINEHANDLE_IOCTL) {
        struct gpiohandle_request *wanted = argument;
        if (wanted->lines != 1) return fail(EINVAL);
        int output = wanted->flags & GPIOHANDLE_REQUEST_OUTPUT, value = output ? wanted->default_values[0] : wanted->flags;
        if (ask(output ? OUTPUT : INPUT, wanted->lineoffsets[0], value, 0, NULL, 0) < 0) return fail(EBUSY);
        wanted->fd = REAL(open)("/dev/null", O_RDWR | O_CLOEXEC);
        devices[wanted->fd] = (struct device){LINE, wanted->lineoffsets[0]};
    } else if (request == GPIO_GET_LINEEVENT_IOCTL) {
        // The line is a connection of its own, down which its edges come as the kernel would write them.
        struct gpioevent_request *wanted = argument;
        wanted->fd = dial();
        if (ask_on(wanted->fd, INPUT, wanted->lineoffset, wanted->handleflags, wanted->eventflags, NULL, 0) < 0) {
            return fail(EBUSY);
        }
        devices[wanted->fd] = (struct device){LINE, wanted->lineoffset};
    } else if (request != GPIO_GET_LINEINFO_IOCTL) {
        return fail(ENOTTY);
    }
    return 0;
}

static int gpio_line(struct device *line, uint32_t request, struct gpiohandle_data *data) {
    if (request == GPIOHANDLE_SET_LINE_VALUES_IOCTL) return ask(SET, line->place, data->values[0], 0, NULL, 0);
    if (request != GPIOHANDLE_GET_LINE_VALUES_IOCTL) return fail(ENOTTY);
    data->values[0] = ask(GET, line->place, 0, 0, NULL, 0);
    return 0;
}

static int spi_message(struct device *spi, struct spi_ioc_transfer *frames, int count) {
    uint8_t bytes[SPIDEV_BUFFER];
    int size = frames[0].len;
    if (count * ((size + DMA_ALIGNMENT - 1) / DMA_ALIGNMENT * DMA_ALIGNMENT) > SPIDEV_BUFFER) return fail(EMSGSIZE);
    for (int i = 0; i < count; i++) {
        // The chips need chip select to rise after every frame.
        if (frames[i].len != size || frames[i].cs_change != (i < count - 1)) return fail(EINVAL);
        memcpy(bytes + i * size, (void *)(uintptr_t)frames[i].tx_buf, size);
    }
    if (ask(SPI, spi->place, frames[0].speed_hz, count, bytes, count * size) < 0) return -1;
    for (int i = 0; i < count; i++) memcpy((void *)(uintptr_t)frames[i].rx_buf, bytes + i * size, size);
    return count * size;
}

static int spidev(struct device *spi, uint32_t request, void *argument) {
    if (request == SPI_IOC_WR_MODE) {
        spi->mode = *(uint8_t *)argument;
        return ask(SPI_MODE, spi->place, spi->mode, 0, NULL, 0);
    } else if (request == SPI_IOC_RD_MODE) {
        *(uint8_t *)argument = spi->mode;
    } else if (_IOC_TYPE(request) == SPI_IOC_MAGIC && _IOC_NR(request) == 0) {
        return spi_message(spi, argument, _IOC_SIZE(request) / sizeof(struct spi_ioc_transfer));
    } else {
        return fail(ENOTTY);
    }
    return 0;
}

static int kind_of(int file) { return file >= 0 && file < MAX_FILES ? devices[file].kind : PLAIN; }

int ioctl(int file, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *argument = va_arg(more, void *);
    va_end(more);
    switch (kind_of(file)) {
    case CHIP:
        return gpio_chip(request, argument);
    case LINE:
        return gpio_line(&devices[file], request, argument);
    case SPIDEV:
        return spidev(&devices[file], request, argument);
    case I2CDEV:
        if ((uint32_t)request != I2C_SLAVE) return fail(ENOTTY);
        devices[file].place = (devices[file].place & ~0xFF) | ((uintptr_t)argument & 0xFF);
        return 0;
    default:
        return REAL(ioctl)(file, request, argument);
    }
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int file = REAL(open)(redirect(path), flags, va_arg(more, int)), bus, select;
    va_end(more);
    if (file < 0 || file >= MAX_FILES) return file;
    if (starts(path, "/dev/gpiochip")) devices[file] = (struct device){CHIP};
    // A device keeps the mode that its last user left.
    if (sscanf(path, "/dev/spidev%d.%d", &bus, &select) == 2) devices[file] = (struct device){SPIDEV, bus << 8 | select, SPI_MODE_3};
    if (sscanf(path, "/dev/i2c-%d", &bus) == 1) devices[file] = (struct device){I2CDEV, bus << 8};
    return file;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int close(int file) {
    if (kind_of(file) != PLAIN) devices[file].kind = PLAIN;
    return REAL(close)(file);
}

ssize_t read(int file, void *bytes, size_t length) {
    if (kind_of(file) != I2CDEV) return REAL(read)(file, bytes, length);
    return ask(I2C_READ, devices[file].place, 0, 0, bytes, length) < 0 ? -1 : length;
}

ssize_t write(int file, const void *bytes, size_t length) {
    if (kind_of(file) != I2CDEV) return REAL(write)(file, bytes, length);
    uint8_t copy[length];
    return ask(I2C_WRITE, devices[file].place, 0, 0, memcpy(copy, bytes, length), length) < 0 ? -1 : length;
}

int stat(const char *path, struct stat *status) { return REAL(stat)(redirect(path), status); }
int stat64(const char *path, struct stat64 *status) { return REAL(stat64)(redirect(path), status); }
int lstat(const char *path, struct stat *status) { return REAL(lstat)(redirect(path), status); }
int access(const char *path, int mode) { return REAL(access)(redirect(path), mode); }

int scandir(const char *path, struct dirent ***entries, int (*wanted)(const struct dirent *),
            int (*order)(const struct dirent **, const struct dirent **)) {
    return REAL(scandir)(redirect(path), entries, wanted, order);
}
