void start(void)
{
#if defined HAVE_POLL
    while (is_running()) {
        poll_events();
    }
#endif
}
