#import <Foundation/Foundation.h>
void show(void) {
    NSDictionary *d = @{ @"open": @"[", @"list": @[ @'(', @(1 + 2) ] };
    NSLog(@"\"%@ {", [d objectForKey:@"open"]);
}
