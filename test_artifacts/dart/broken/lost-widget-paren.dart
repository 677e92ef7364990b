class Home extends StatelessWidget {
  @override
  Widget build(BuildContext context) {
    return Column(
      children: [
        Padding(
          padding: const EdgeInsets.all(8),
          child: Text('Hello'),
        Center(
          child: Text('World'),
        ),
      ],
    );
  }
}
