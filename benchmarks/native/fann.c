/* Usage: fann INPUTS HIDDEN CLASSES WEIGHTS ROWS
 * Times FANN on one row at a time, with a ReLU layer and softmax. Both files hold raw floats; the
 * weights go neuron by neuron, each with its bias last. It prints what examples/one_row.rs does. */
#include <floatfann.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* FANN has no ReLU. Its clamp to [0, 1] is one, if sums are shrunk by this and grown again after. */
#define HEADROOM 1024.0f
#define MOST_FLOATS (1 << 22)

static float weights[MOST_FLOATS], rows[MOST_FLOATS];

static size_t read_floats(const char *path, float *into) {
    FILE *file = fopen(path, "rb");
    size_t count = file ? fread(into, sizeof(float), MOST_FLOATS, file) : 0;
    if (file) fclose(file);
    return count;
}

static float first_probability(const float *nets, unsigned classes) {
    float top = nets[0], total = 0;
    for (unsigned i = 1; i < classes; i++) top = nets[i] > top ? nets[i] : top;
    for (unsigned i = 0; i < classes; i++) total += expf(nets[i] - top);
    return expf(nets[0] - top) / total;
}

int main(int count, char **arguments) {
    if (count != 6) return 2;
    unsigned inputs = atoi(arguments[1]), hidden = atoi(arguments[2]), classes = atoi(arguments[3]);
    struct fann *network = fann_create_standard(3, inputs, hidden, classes);
    size_t calls = read_floats(arguments[5], rows) / inputs;
    if (!network || !calls || read_floats(arguments[4], weights) != network->total_connections) return 2;

    fann_set_activation_function_hidden(network, FANN_LINEAR_PIECE);
    fann_set_activation_steepness_hidden(network, 1 / HEADROOM);
    fann_set_activation_function_output(network, FANN_LINEAR);
    fann_set_activation_steepness_output(network, 1);
    for (unsigned at = 0, first = hidden * (inputs + 1); at < network->total_connections; at++) {
        int follows_clamp = at >= first && (at - first) % (hidden + 1) != hidden;
        network->weights[at] = weights[at] * (follows_clamp ? HEADROOM : 1);
    }

    double total = 0;
    clock_t start = clock();
    for (size_t row = 0; row < calls; row++)
        total += first_probability(fann_run(network, rows + row * inputs), classes);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("{\"seconds\": %g, \"mean\": %.9g}\n", seconds / calls, total / calls);
    return 0;
}
