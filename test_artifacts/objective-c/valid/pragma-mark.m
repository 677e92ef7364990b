@implementation Counter
#pragma mark - 1) The user's actions
- (void)reset {
    [self run:^(int n) { _count = n; }];
}
@end
