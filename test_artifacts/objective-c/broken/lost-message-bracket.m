@implementation Counter
- (void)reset {
    self.items = [[NSMutableArray alloc] init;
    [self notify];
}
@end
