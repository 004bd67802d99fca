/* The probes that runner/servers/batch.h defines. `int` may be a macro here. */
extern long long banrye_mutant;
#ifdef __cplusplus
extern "C" bool banrye_block(long long block);
extern "C" bool banrye_operands(long long site, long long left, long long right);
template <class Left, class Right>
auto banrye_numbers(long long site, const Left &left, const Right &right, bool)
    -> decltype(banrye_operands(site, left, right)) {
    return banrye_operands(site, left, right);
}
template <class Left, class Right>
bool banrye_numbers(long long, const Left &, const Right &, ...) {
    return true;
}
#define banrye_compare(...) banrye_numbers(__VA_ARGS__, true)
#else
_Bool banrye_block(long long block);
_Bool banrye_operands(long long site, long long left, long long right);
#define banrye_compare(site, left, right) banrye_operands(site, (long long)(left), (long long)(right))
#endif
