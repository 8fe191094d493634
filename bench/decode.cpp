// Decodes a 16-bit PNG, as the yardstick that export times are stated in.
#include <stb_image.h>

int main(int argc, char** argv) {
    int columns = 0;
    int rows = 0;
    return argc == 2 && stbi_load_16(argv[1], &columns, &rows, nullptr, 1) != nullptr ? 0 : 1;
}
